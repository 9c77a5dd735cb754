"""Reads the forms that the site's own pages post."""

from typing import Any

from django import forms
from django.http import HttpRequest

from .refusals import RefusalError


def posted(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """Return a posted form's values. Our own page filled it in, so an invalid one is refused."""
    return _cleaned(form_class(request.POST))


def changed(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """Return only the fields that were sent, as the page's others may be older than those saved."""
    form = form_class(request.POST)
    form.fields = {name: field for name, field in form.fields.items() if name in request.POST}
    return _cleaned(form)


def _cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        field, problems = next(iter(form.errors.items()))
        raise RefusalError(f"{form[field].label}: {problems[0]}", status=400)
    return form.cleaned_data
