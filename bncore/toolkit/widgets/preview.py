"""The bars that a click will give, fetched over HTTP before Streamlit hears of the click.

Streamlit's front end renders the whole page two or three times in every run, which takes far longer
than the beliefs do. A preview changes nothing: the click's own run follows, and has the last word.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bncore.errors import Error
from bncore.toolkit.widgets import state

Answer = Callable[[int, int], Mapping[str, object]]  # for the numbers of a node and of its state
_offers: WeakValueDictionary[str, Answer] = WeakValueDictionary()
_HEADERS = {"Cache-Control": "no-store"}


@dataclass
class _Offered:
    answer: Answer | None = None  # keeps the visitor's latest offer alive


def offer(answer: Answer) -> str:
    """A secret ticket for this answer, good until the visitor is offered the next one."""
    ticket = secrets.token_urlsafe()
    _offers[ticket] = state.transient(_Offered).answer = answer
    return ticket


def _respond(request: Request) -> Response:
    asked = request.path_params
    try:
        return JSONResponse(_offers[asked["ticket"]](asked["node"], asked["state"]), 200, _HEADERS)
    except (LookupError, Error):  # an old ticket, or a refusal that the run will explain
        return Response(None, 204, _HEADERS)


def route() -> Route:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return Route(base + "/_preview/{ticket}/{node:int}/{state:int}", _respond)
