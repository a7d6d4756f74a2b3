from django.urls import path

from tournament.views import chances, plan
from tournament.views.access import DIVISION

urlpatterns = [
    path(DIVISION + "plan/", plan.plan, name="plan"),
    path(DIVISION + "plan/remove/", plan.remove, name="plan-remove"),
    path(DIVISION + "plan/propose/", plan.propose, name="plan-propose"),
    path(DIVISION + "chances/", chances.chances_page, name="chances"),
    path(DIVISION + "chances/publish/", chances.publish, name="chances-publish"),
]
