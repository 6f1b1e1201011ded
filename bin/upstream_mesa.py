# SPDX-License-Identifier: MIT
"""Starts programs on upstream Mesa's r300 driver, on its no-op DRM shim."""

import getpass
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ARCH = sysconfig.get_config_var("MULTIARCH")
PACKAGES = ["mesa-libgallium", "mesa-drm-shim", "libegl-mesa0", "libegl1", "libopengl0",
            "libgles2", "libgbm1"]
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
DEFAULT_ROOT = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "r300c/mesa")


def debian_mirror() -> str:
    uris = subprocess.check_output(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"], text=True)
    for uri in uris.split():
        if uri.endswith("/debian/"):
            return uri
    sys.exit("error: apt has no Debian mirror to fetch Mesa from; give --mesa")


def fetch_mesa(root: Path) -> None:
    """Unpacks Debian unstable's Mesa with all that it needs, and installs nothing."""
    print(f"Fetching Mesa into {root}", file=sys.stderr)
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as name:
        work = Path(name)
        for folder in ("lists", "archives"):
            (work / folder / "partial").mkdir(parents=True)
        (work / "status").touch()
        (work / "sources.list").write_text(
            f"deb [signed-by={KEYRING}] {debian_mirror()} unstable main\n")
        settings = {
            "Dir::Etc::SourceList": work / "sources.list", "Dir::Etc::SourceParts": os.devnull,
            "Dir::State::Lists": work / "lists", "Dir::State::status": work / "status",
            "Dir::Cache": work, "APT::Sandbox::User": getpass.getuser(), "Debug::NoLocking": 1,
        }
        apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--download-only", "--no-install-recommends", *PACKAGES],
                       check=True)
        for package in work.glob("archives/*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, work / "root"], check=True)
        (work / "root").rename(root)


def launcher(root: Path, chip: str,
             preload: Path | None = None) -> tuple[list[str], dict[str, str]]:
    """Returns the words to put before a command, and its environment.

    Fetches Mesa if `root` does not exist. `preload` goes in front of the shim.
    """
    if not root.exists():
        fetch_mesa(root)
    libraries = root.resolve() / "usr/lib" / ARCH
    loader = next(libraries.glob("ld*.so.?"), None)
    if not loader:
        sys.exit(f"error: {root} does not hold an unpacked Mesa")

    # That Mesa needs its own C library, and so its own dynamic loader.
    preloads = [preload.resolve()] if preload else []
    prefix = [str(loader), "--library-path", f"{libraries}:/usr/lib/{ARCH}", "--preload",
              ":".join(map(str, [*preloads, libraries / "libradeon_noop_drm_shim.so"]))]
    return prefix, os.environ | {
        "RADEON_GPU_ID": chip,
        "EGL_PLATFORM": "surfaceless",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "__EGL_VENDOR_LIBRARY_DIRS": str(root.resolve() / "usr/share/glvnd/egl_vendor.d"),
    }
