"""Points an unmodified discord.py bot at the stand-in and keeps it on this machine.

Python imports this file at start-up because its folder is on PYTHONPATH. It imports
nothing heavy: each library is patched only when the bot itself imports it.
"""

import os
import sys

# Narrower than 127.0.0.0/8 on purpose: 127.0.0.53, for one, forwards DNS queries.
ALLOWED = frozenset({"127.0.0.1", "::1", "localhost"})
URL = os.environ.get("WIRE_URL", "")


def die(reason):
    # Python only prints an exception raised in sitecustomize, then runs on unguarded.
    print(f"wire shim: {reason}", file=sys.stderr, flush=True)
    os._exit(78)


def check(target):
    """Refuse a host or (host, port) that is not loopback."""
    host = target[0] if isinstance(target, tuple) else target
    if isinstance(host, bytes):
        host = host.decode(errors="replace")
    if host is not None and host not in ALLOWED:
        print(f"wire shim: refused {host!r}", file=sys.stderr, flush=True)
        raise PermissionError(f"wire shim: {host!r} is not loopback")


def guard(owner, name, position, keyword=None, *, skip_paths=False):
    """Wrap owner.name so that one of its arguments is checked before every call."""
    real = getattr(owner, name, None)
    if real is None:
        return

    def guarded(*args, **kwargs):
        target = args[position] if position < len(args) else kwargs.get(keyword)
        if not skip_paths or isinstance(target, tuple):  # Unix sockets stay local
            check(target)
        return real(*args, **kwargs)

    setattr(owner, name, guarded)


def patch_socket(socket):
    for name in "getaddrinfo", "getnameinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr":
        guard(socket, name, 0, "host")
    for name, position in ("connect", 1), ("connect_ex", 1), ("sendto", -1), ("sendmsg", 4):
        guard(socket.socket, name, position, skip_paths=True)


def patch_uvloop(uvloop):
    """uvloop resolves and connects in C, without the socket module."""
    guard(uvloop.Loop, "getaddrinfo", 1, "host")
    guard(uvloop.Loop, "getnameinfo", 1, "sockaddr")
    guard(uvloop.Loop, "create_connection", 2, "host")
    guard(uvloop.Loop, "sock_connect", 2, "address", skip_paths=True)

    def no_datagrams(*args, **kwargs):
        raise PermissionError("wire shim: uvloop datagrams cannot be checked")

    uvloop.Loop.create_datagram_endpoint = no_datagrams


def patch_http(http):
    http.Route.BASE = f"{URL}/api/v10"  # the webhook adapters share this class


def patch_gateway(gateway):
    import yarl

    gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws{URL[4:]}/gateway")


def patch_asset(asset):
    asset.Asset.BASE = f"{URL}/cdn"


PATCHES = {
    "socket": patch_socket,
    "uvloop": patch_uvloop,
    "discord.http": patch_http,
    "discord.gateway": patch_gateway,
    "discord.asset": patch_asset,
}


def apply(module):
    try:
        PATCHES[module.__name__](module)
    except Exception as error:
        die(f"could not patch {module.__name__}: {error!r}")


class PatchingLoader:
    def __init__(self, loader):
        self.loader = loader

    def __getattr__(self, name):
        return getattr(self.loader, name)

    def exec_module(self, module):
        self.loader.exec_module(module)
        apply(module)


class PatchingFinder:
    def find_spec(self, name, path=None, target=None):
        if name not in PATCHES:
            return None
        for finder in sys.meta_path:
            spec = None if finder is self else finder.find_spec(name, path, target)
            if spec is not None:
                spec.loader = PatchingLoader(spec.loader)
                return spec
        return None


if not (URL.startswith("http://127.0.0.1:") and URL[17:].isdigit()):
    die("WIRE_URL must be http://127.0.0.1:PORT")
# c-ares resolves names in C. Without it, aiohttp falls back to the guarded resolver.
sys.modules["aiodns"] = sys.modules["pycares"] = None
sys.meta_path.insert(0, PatchingFinder())
for _name in PATCHES.keys() & sys.modules.keys():
    apply(sys.modules[_name])
