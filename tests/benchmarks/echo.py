"""A bare Channels consumer under daphne: the floor that the load benchmark compares with."""

import asyncio
import sys

import uvloop
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data=None, bytes_data=None):
        await self.send(text_data)


if __name__ == "__main__":
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    from daphne.server import Server

    settings.configure()
    Server(Echo.as_asgi(), [f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=1024"]).run()
