"""A visitor with no browser: it speaks Streamlit's websocket protocol as the real page does."""

import asyncio
import json
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

_PATIENCE_SECONDS = 90


class Visitor:
    def __init__(self, url):
        self.url, self.page, self.query, self.page_hash = url, "", "", ""
        self.places = {}  # (kind, message) for each element on the page, by its path
        self.values = {}  # a browser sends these again with every action
        self.cache = {}  # large elements, which the server then sends by their hash
        self.errors = []
        self.sequence = 0

    async def open(self, page="", query=""):
        self.page, self.query = "" if page == "network" else page, query
        address = self.url.replace("http", "ws", 1) + "/_stcore/stream"
        self.socket = await connect(
            address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )
        return await self.run()

    async def close(self):
        await self.socket.close()

    async def run(self, *once):
        """The seconds from an action to the end of the run that answers it."""
        request = self.request(*once)
        start = time.perf_counter()
        await self.socket.send(request)
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await self.receive()
        return time.perf_counter() - start

    def request(self, *once):
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.query_string = self.page, self.query
        request.page_script_hash = self.page_hash
        request.context_info.url, request.context_info.locale = f"{self.url}/{self.page}", "en-GB"
        request.widget_states.widgets.extend([*self.values.values(), *once])
        request.cached_message_hashes.extend(self.cache)
        return message.SerializeToString()

    async def receive(self):
        used, whole = {}, False
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            path = message.metadata.delta_path
            if message.ref_hash:
                message = self.cache[message.ref_hash]
            if message.metadata.cacheable:
                used[message.hash] = self.cache[message.hash] = message
            match message.WhichOneof("type"):
                case "new_session":
                    self.places, whole = {}, True
                    self.session = message.new_session.initialize.session_id
                case "navigation":
                    self.page_hash = message.navigation.page_script_hash
                case "page_info_changed":
                    self.query = message.page_info_changed.query_string
                case "delta":
                    self._note(tuple(path), message.delta.new_element)
                case "script_finished" if (
                    message.script_finished != message.FINISHED_EARLY_FOR_RERUN
                ):
                    self.cache = used if whole else self.cache
                    return

    @property
    def elements(self):
        return self.places.values()

    def _note(self, path, element):
        kind = element.WhichOneof("type") or "empty"  # a container
        body = getattr(element, kind)
        self.places[path] = kind, body
        if kind == "exception" or (kind == "alert" and body.format == body.ERROR):
            self.errors.append(getattr(body, "body", "an exception"))

    def find(self, kind, label):
        return next(body for its, body in self.elements if its == kind and body.label == label)

    def can_press(self, label):
        return not self.find("button", label).disabled

    def pressed(self, label):
        return WidgetState(id=self.find("button", label).id, trigger_value=True)

    async def press(self, label, *values):
        return await self.run(self.pressed(label), *values)

    async def choose(self, label, option):
        """In a segmented control."""
        value = WidgetState(id=self.find("button_group", label).id)
        value.string_array_value.data.append(option)
        return await self.run(value)

    async def type(self, box, text):
        return await self.run(WidgetState(id=box.id, string_value=text))

    def component(self, script):
        """The first that is made of this script, or has this in its key."""
        return next(
            body
            for kind, body in self.elements
            if kind == "bidi_component" and script in body.component_name + body.id
        )

    def _http(self):
        return closing(HTTPConnection(urlsplit(self.url).netloc, timeout=_PATIENCE_SECONDS))

    async def send(self, script, **event):
        """An event from the component made of this script, as js/queue.js sends it."""
        component = self.component(script)
        self.sequence += 1
        queue = {
            "visit": json.loads(component.json)["receipt"]["visit"],
            "client": "load",
            "events": [event | {"seq": self.sequence}],
        }
        self.values[script] = WidgetState(id=component.id, json_value=json.dumps({"queue": queue}))
        return await self.run()

    async def upload(self, label, name, data):
        return await self.run(await self.uploaded(label, name, data))

    async def uploaded(self, label, name, data):
        """What the box then holds."""
        message = BackMsg()
        request = message.file_urls_request
        request.request_id, request.session_id = name, self.session
        request.file_names.append(name)
        await self.socket.send(message.SerializeToString())
        while not (answer := ForwardMsg.FromString(await self.socket.recv())).HasField(
            "file_urls_response"
        ):
            pass
        (urls,) = answer.file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, data)
        value = WidgetState(id=self.find("file_uploader", label).id)
        value.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(data), file_id=urls.file_id, file_urls=urls
        )
        return value

    def _put(self, path, name, data):
        with self._http() as server:
            server.request("GET", "/_stcore/health")
            with server.getresponse() as greeting:
                greeting.read()
                cookie = greeting.getheader("Set-Cookie").partition(";")[0]
            headers = {
                "Cookie": cookie,
                "X-Xsrftoken": cookie.partition("=")[2],
                "Content-Type": "multipart/form-data; boundary=PART",
            }
            disposition = f'Content-Disposition: form-data; name="file"; filename="{name}"'
            head = f"--PART\r\n{disposition}\r\n\r\n"
            server.request("PUT", path, head.encode() + data + b"\r\n--PART--\r\n", headers)
            if (status := server.getresponse().status) >= 300:
                raise OSError(f"the upload was refused with status {status}")
