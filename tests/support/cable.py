"""A connection to the test's PostgreSQL that can be made to fail, by way of a port on loopback."""

import asyncio
from contextlib import suppress


class Cable:
    def __init__(self, server_url):
        self._server_url, self._port, self._ends = server_url, 0, []
        self.silent = False  # Nothing gets through, and nobody is told.
        self.silent_from = None  # It falls silent at these bytes.
        self.lose_commits = False  # The server commits, and the connection drops before it can say so.

    @property
    def url(self):
        here = self._server_url.set(host="127.0.0.1", port=self._port, query={"sslmode": "disable"})
        return here.render_as_string(hide_password=False)

    async def __aenter__(self):
        await self.plug_in()
        return self

    async def __aexit__(self, *error):
        await self.unplug()

    async def plug_in(self):
        self._listener = await asyncio.start_server(self._join, "127.0.0.1", self._port)
        self._port = self._listener.sockets[0].getsockname()[1]

    async def unplug(self):
        self._listener.close()
        for end in self._ends:
            end.transport.abort()
        await asyncio.sleep(0)

    async def _join(self, from_bot, to_bot):
        url = self._server_url
        host, port = url.host or url.query["host"], url.port or int(url.query.get("port", 5432))
        from_server, to_server = await (
            asyncio.open_unix_connection(f"{host}/.s.PGSQL.{port}")
            if host.startswith("/")
            else asyncio.open_connection(host, port)
        )
        self._ends += [to_bot, to_server]
        await asyncio.gather(self._carry(from_bot, to_server), self._carry(from_server, to_bot))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if self.lose_commits and b"COMMIT\0" in data:  # The server's word for "done".
                    break
                if self.silent_from and self.silent_from in data:
                    self.silent = True
                if not self.silent:
                    writer.write(data)
        writer.close()
