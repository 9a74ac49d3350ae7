"""The extension build. Everything else is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
CHECKED = os.environ.get("FASTMINES_BOUNDSCHECK") == "1"
# One copy of Cython's memoryview support for all modules: it is most of each one's size.
# Cython also enters it in sys.modules under its last name alone, which must not clash.
SHARED = "fastmines._cython._fastmines_shared"
SHARED_C = "src/fastmines/_cython/_fastmines_shared.c"  # generated, under the build folder


class BuildExt(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # Some Pythons default to -O2, which leaves the count unvectorised.
                extension.extra_compile_args += ["-O3"] if CHECKED else ["-O3", "-g0"]
        super().build_extensions()


def extension(source: Path) -> Extension:
    name = ".".join(source.relative_to(SOURCE).with_suffix("").parts)
    kernels = SOURCE / "fastmines" / "_cython"
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[kernels.as_posix()],
        depends=[(kernels / "cpu.h").as_posix()],
    )


setup(
    cmdclass={"build_ext": BuildExt},
    ext_modules=cythonize(
        [*map(extension, sorted(SOURCE.rglob("*.pyx"))), Extension(SHARED, [SHARED_C])],
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=[str(SOURCE)],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
)
