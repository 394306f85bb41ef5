from app.protocol.tasks import GetTask


def test_no_cache_holds_on_to_a_value_that_was_read():
    first, second = (GetTask.model_validate_json('{"id": "0123456789abcdef"}') for _ in range(2))
    assert first.id == second.id and first.id is not second.id
