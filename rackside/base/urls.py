from django.contrib.auth.views import LogoutView
from django.urls import path

from rackside.base.views import accounts, jobs, language

urlpatterns = [
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(next_page="home"), name="logout"),
    path("welcome/<slug:token>/", accounts.first_account, name="first-account"),
    path("join/<slug:token>/", accounts.join_site, name="join-site"),
    path("account/", accounts.account, name="account"),
    path("account/invitations/", accounts.site_invitations, name="site-invitations"),
    path("language/<slug:code>/", language.choose, name="language"),
    path("jobs/<slug:pk>/", jobs.progress, name="job"),
    path("jobs/<slug:pk>/file/", jobs.file, name="job-file"),
]
