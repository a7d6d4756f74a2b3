from django.urls import path

from tournament.views import staff
from tournament.views.access import EVENT

urlpatterns = [
    path(EVENT + "staff/", staff.staff, name="staff"),
    path(EVENT + "staff/invitations/", staff.invitations, name="staff-invitations"),
    path(EVENT + "staff/<slug:pk>/role/", staff.role, name="staff-role"),
    path(EVENT + "join/<slug:token>/", staff.join_event, name="join-event"),
]
