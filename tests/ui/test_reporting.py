import pytest

from tests.support.reporting import Firm


@pytest.fixture
def firm(tmp_path, issuer, company, keyring_environment, model):
    with Firm(tmp_path, issuer, keyring_environment, model) as made:
        yield made


@pytest.fixture
def deskhand(firm):
    return firm.desktop("ann.Sales")


def test_the_window_shows_the_very_bytes_the_departments_report_and_a_budget_that_is_used_up(firm, deskhand, seat):
    bob = firm.desktop("bob.Sales")
    for each in (deskhand, bob):
        each.ask()
    bob.run("reporting", "send")
    firm.budget("Sales", "USD", "0.1")
    seat.window.pages.go_to("Report")
    seat.press("Show exactly what is sent")
    seat.see("Nothing was sent yet.")
    coming = seat.control("To be sent next").toPlainText()
    seat.press("Send now")
    seat.see("Nothing is waiting to be sent.")
    sent = firm.proxy.bodies("/counts")[-1]
    assert sent in coming and sent in seat.control("Sent last").toPlainText()
    seat.see("You share a budget of 0.1 USD a month.")
    seat.choose("Whose work", "All departments")
    table = seat.control("Budget of this month").model()
    assert table.index(0, 1).data().startswith("0.02 of 0.10 USD spent")

    seat.window.pages.go_to("Chat")
    seat.send("Please.")
    seat.see("Too little is left of your department's budget")
    firm.budget("Sales", "USD", "1")
    seat.press("Try again")
    seat.until(lambda: len(firm.model.requests) == 3)
