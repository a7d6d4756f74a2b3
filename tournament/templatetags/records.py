"""The desk's questions about recorded games."""

from django import template

from tournament.services.records import questions

register = template.Library()
register.simple_tag(questions, name="record_questions")
