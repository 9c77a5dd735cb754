"""Reads the forms that the site's own pages post."""

from typing import Any

from django import forms
from django.http import HttpRequest

from .refusals import RefusalError


def posted(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """The values of a form that our own pages fill in, so that a fault needs no second chance."""
    return _cleaned(form_class(request.POST))


def changed(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """Only the fields that were sent: a page's other choices may be older than those saved."""
    form = form_class(request.POST)
    form.fields = {name: field for name, field in form.fields.items() if name in request.POST}
    return _cleaned(form)


def _cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        field, problems = next(iter(form.errors.items()))
        raise RefusalError(f"{form[field].label}: {problems[0]}", status=400)
    return form.cleaned_data
