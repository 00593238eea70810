"""A web site on loopback, and a name server that knows only what a test tells it."""

import datetime
import socket
import ssl

from aiohttp import web


class Site:
    def __init__(self, tls=None):
        self.pages, self.requests, self._tls = {}, [], tls

    def serves(self, path, body=b"", kind="text/html", status=200, **headers):
        async def answer(request):
            data = body.encode() if isinstance(body, str) else body
            return web.Response(body=data, status=status, headers={"Content-Type": kind, **headers})

        self.pages[path] = answer
        return self.url + path

    @property
    def paths(self):
        return [request.path_qs for request in self.requests]

    async def _answer(self, request):
        await request.read()
        self.requests.append(request)
        return await self.pages[request.path](request) if request.path in self.pages else web.Response(status=404)

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._answer, handler_cancellation=True), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://site.test:{self.port}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()


class Names(dict):
    """Stands in for getaddrinfo. A number is still read by the system, which asks no server."""

    def __init__(self, monkeypatch):
        super().__init__({"site.test": "127.0.0.1", "localhost": "127.0.0.1"})
        self.asked, self._real = [], socket.getaddrinfo
        monkeypatch.setattr(socket, "getaddrinfo", self._find)

    def _find(self, host, port, family=0, type=0, proto=0, flags=0):
        host = host.decode() if isinstance(host, bytes) else host
        self.asked.append(host)
        return self._real(self.get(host, host), port, family, type, proto, flags | socket.AI_NUMERICHOST)


def certificate(folder, name):
    """A server's context for one name, and a client's that trusts it."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, subject = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={name}")
    years = [datetime.datetime(year, 1, 1) for year in (2020, 2099)]
    draft = x509.CertificateBuilder(subject, subject, key.public_key(), 1, *years)
    signed = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, folder / "site.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + signed.public_bytes(pem))
    server, client = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    server.load_cert_chain(path)
    client.load_verify_locations(path)
    return server, client
