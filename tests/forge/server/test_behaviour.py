from tests.forge.behaviour import ForgeBehaviour


class TestOverHttpOnPostgresAndS3(ForgeBehaviour):
    pass
