"""`[reporting]`, which only the company's policy has: counts and costs go to the team's server."""

from app.base.sections import PrivateAddress, Section


class Reporting(Section):
    server: PrivateAddress
