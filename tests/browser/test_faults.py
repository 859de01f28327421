"""Planted faults, to prove that the tests with a server or a browser can see one."""

from tests import faults
from tests.test_faults import planted

PLANTED = """
import streamlit as st
if "component" in st.query_params:
    st.components.v2.component("planted", js="export default () => { null.drawing }")()
else:
    {}["planted"]
"""


def test_faults_of_the_server_and_of_a_component_are_seen(visit, serving, tmp_path):
    with serving(planted(tmp_path, PLANTED)) as server:
        with faults.expected("KeyError: 'planted'"):
            visit(f"{server.url}/robot")
        with faults.expected("drawing"):
            visit(f"{server.url}/robot?component=1").close()


def test_an_uncaught_error_in_javascript_is_seen(browser):
    with browser.new_page() as page, faults.expected("planted"), page.expect_event("pageerror"):
        page.set_content("<script>null.planted</script>")
