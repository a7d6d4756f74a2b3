from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from rackside.base.views import jobs, language

urlpatterns = [
    path("login/", LoginView.as_view(template_name="base/form.html"), name="login"),
    path("logout/", LogoutView.as_view(next_page="home"), name="logout"),
    path("language/<slug:code>/", language.choose, name="language"),
    path("jobs/<slug:pk>/", jobs.progress, name="job"),
    path("jobs/<slug:pk>/file/", jobs.file, name="job-file"),
]
