"""A page's forms, as a browser would send them."""

import re
from html import unescape


def hidden_fields(form):
    return {name: unescape(value) for name, value in re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form)}


def form_on(response, marker):
    """The hidden fields of the first form whose markup holds the marker."""
    return hidden_fields(next(form for form in re.findall(r"<form.*?</form>", response.text, re.S) if marker in form))
