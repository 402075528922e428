"""The bot as people install it. Whatever downloads packages runs only in `make soak`."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.hosting import settings
from tests.hosting.host import ROOT, SOAK, until
from tests.wire import TOKEN, BotProcess, Wire
from tests.wire.process import SHIM

downloads = pytest.mark.skipif(not SOAK, reason="downloads packages, so runs only in `make soak`")


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.strip()


def pins(name):
    lines = (ROOT / f"requirements/{name}.txt").read_text().splitlines()
    found = map(Requirement, (line for line in lines if not line.startswith(("#", "-r"))))
    return {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in found}


def test_the_pins_satisfy_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras, runtime = project["optional-dependencies"], pins("runtime")
    for wanted, pinned in [
        (project["dependencies"] + extras["postgres"], runtime),
        (extras["demo"], pins("demo")),
    ]:
        for requirement in map(Requirement, wanted):
            assert pinned[canonicalize_name(requirement.name)] in requirement.specifier
    assert runtime.items() - pins("bench").items() == {("lark", runtime["lark"])}


def test_compose_keeps_the_default_database_on_a_named_volume(monkeypatch):
    compose, dockerfile = ((ROOT / name).read_text() for name in ("compose.yaml", "Dockerfile"))
    monkeypatch.setenv("XDG_DATA_HOME", re.search(r"XDG_DATA_HOME=(\S+)", dockerfile)[1])
    mounted = re.search(r"- data:(\S+)", compose)[1]
    assert settings.parse({"DATABASE_URL": ""}).database_file.is_relative_to(mounted)
    assert all(f"{name}: ${{{name}:" in compose for name in settings.NAMES)


@downloads
@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_every_pin_has_a_wheel_for_the_image(tmp_path, machine):
    wanted = [f"{name}=={version}" for name, version in pins("runtime").items()]
    platforms = [f"--platform=manylinux{glibc}_{machine}" for glibc in ("2014", "_2_28")]
    options = ["-q", "--no-deps", "--only-binary=:all:", "--python-version=3.13", *platforms]
    run(sys.executable, "-m", "pip", "download", *options, "-d", tmp_path, *wanted)
    assert len(list(tmp_path.glob("*.whl"))) == len(wanted)


async def make_a_character(wire):
    guild = await wire.guild()
    seat = await wire.member(guild, "mei"), await wire.channel(guild)
    await wire.start()
    await wire.slash(*seat, "character create", name="Mei Lin", sheet="Stealth +5")
    return seat


async def roll_with_it(wire, seat):
    assert "Mei Lin" in (await wire.slash(*seat, "check", skill="Stealth", dc=15)).text
    assert not wire.violations


@downloads
@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_installed_elsewhere_it_starts_migrates_and_rolls(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, leadline = (str(tmp_path / "venv/bin" / name) for name in ("pip", "leadline"))
    if source == "wheel":
        run(pip, "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT)
    run(pip, "install", "-q", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    assert re.fullmatch(r"leadline \d[\w.]+", run(leadline, "--version"))
    async with Wire([leadline], {"XDG_DATA_HOME": str(tmp_path)}, tmp_path) as wire:
        seat = await make_a_character(wire)
        await roll_with_it(wire, seat)
        duel = {"kind": "duel", "stakes": "Honour", "hero": "Mei Lin", "foe": "Orlo"}
        assert (await wire.slash(*seat, "conflict start", **duel, foe_modifier=3)).files
        assert await wire.stop() == 0


@pytest.fixture
def containers():
    """Two of a freshly built image. TEST_IMAGE_BASE is the image to build on."""
    base = os.environ.get("TEST_IMAGE_BASE")
    if not (base and shutil.which("buildah")):
        pytest.skip("needs buildah and TEST_IMAGE_BASE")
    image = run("buildah", "bud", "-q", "--format=docker", f"--build-arg=BASE={base}", ROOT)
    made = [run("buildah", "from", image.split()[-1]) for _ in range(2)]
    yield made
    run("buildah", "rm", *made)
    run("buildah", "rmi", image.split()[-1])


@downloads
async def test_the_image_keeps_its_data_when_the_container_is_replaced(containers, tmp_path):
    (volume := tmp_path / "volume").mkdir(mode=0o755)

    def inside(container, *command):
        passed = (f"WIRE_URL={wire.url}", f"DISCORD_TOKEN={TOKEN}", "PYTHONPATH=/shim")
        options = ["--isolation=chroot", f"-v={volume}:/data", f"-v={SHIM}:/shim:ro"]
        return ["buildah", "run", *options, *(f"--env={e}" for e in passed), container, *command]

    async def stop():
        """Buildah does not pass signals on. In a chroot, the bot's process id is the host's."""
        status = json.loads((volume / "leadline/leadline.db.health").read_text())
        os.kill(status["pid"], signal.SIGTERM)
        assert await wire.bot.exited() == 0
        await wire.stop()

    first, second = containers
    env = {name: value for name, value in os.environ.items() if name == "STORAGE_DRIVER"}
    async with Wire([], env) as wire:
        wire.bot.argv = inside(first, "leadline")
        await wire.bot.spawn(wire.url)
        await wire.bot.exited()
        assert "Cannot write to /data as user id 10001" in wire.bot.log
        os.chown(volume, 10001, 10001)
        seat = await make_a_character(wire)
        await stop()
        wire.bot.argv = inside(second, "leadline")
        await wire.start()
        await roll_with_it(wire, seat)
        for command in "health", "backup":
            process = BotProcess(inside(second, "leadline", command), env, None)

            async def succeeds(process=process):
                await process.spawn(wire.url)
                return await process.exited() == 0

            await until(succeeds)
            await process.close()
        await stop()
    assert list(volume.glob("leadline/backups/*.db"))
