from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user

from .course import BY_NAME, LESSONS
from .progress import progress_of, sit_down


@never_cache
def lessons(request: HttpRequest) -> HttpResponse:
    context = {"lessons": LESSONS, "progress": progress_of(known_user(request))}
    return render(request, "lessons/lessons.html", context)


@require_POST
def play(request: HttpRequest, name: str) -> HttpResponse:
    if name not in BY_NAME:
        raise Http404
    return redirect(sit_down(ensure_user(request), BY_NAME[name]))
