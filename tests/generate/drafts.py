"""Scenarios that take no time to make."""

from dataclasses import replace

from etherflyer.api import generate


def first_draft(request):
    return generate(replace(request, playtest=False))
