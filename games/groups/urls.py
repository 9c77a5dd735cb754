from django.urls import path

from . import views

urlpatterns = [path("my-data.json", views.download, name="my_data")]
