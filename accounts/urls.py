from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from . import devices, views
from .forms import SignInForm

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)

urlpatterns = [
    path("", views.account, name="account"),
    path("signup/", views.sign_up, name="sign_up"),
    path("login/", sign_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("delete/", views.delete_account, name="delete_account"),
    path("devices/", devices.show_link, name="devices"),
    path("devices/make/", devices.make_link, name="make_device_link"),
    path("devices/cancel/", devices.cancel_link, name="cancel_device_link"),
    path("link/<slug:token>/", devices.use_link, name="use_device_link"),
    path("password/", views.ChangePassword.as_view(), name="password_change"),
    path("forgot/", views.ForgotPassword.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="password_reset_confirm"),
]
