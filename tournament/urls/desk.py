from django.urls import path

from tournament.views import desk, home
from tournament.views.access import EVENT

urlpatterns = [
    path("", home.home, name="home"),
    path(EVENT + "desk/", desk.desk, name="desk"),
]
