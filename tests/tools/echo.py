"""A bare Channels consumer under daphne: the floor that the load benchmark compares with."""

import sys

from channels.generic.websocket import AsyncWebsocketConsumer
from daphne.server import Server
from django.conf import settings


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data=None, bytes_data=None):
        await self.send(text_data)


if __name__ == "__main__":
    settings.configure()
    Server(Echo.as_asgi(), [f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=1024"]).run()
