"""The extension build. Everything else is in pyproject.toml."""

import os
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError


def switch(variable: str) -> bool:
    value = os.environ.get(variable, "")
    if value not in ("", "0", "1"):
        raise SystemExit(f"{variable} must be 0 or 1, or unset, got {value!r}")
    return value == "1"


CHECKED = switch("FASTMINES_BOUNDSCHECK")
REQUIRED = switch("FASTMINES_REQUIRE_EXTENSION")
SOURCE = Path("src")
# One copy of Cython's memoryview support for all modules: it is most of each one's size.
# Cython also enters it in sys.modules under its last name alone, which must not clash.
SHARED = "fastmines._kernels.cython._fastmines_shared"
SHARED_C = "src/fastmines/_kernels/cython/_fastmines_shared.c"  # generated, under the build folder


class BuildExt(build_ext):
    """Builds all of the extensions or, if the compiler fails, none of them."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        in_place = self.inplace
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            if REQUIRED:
                raise
            self.warn(f"fastmines will have only its much slower Python backend: {error}")
            for extension in self.extensions:
                built = self.get_ext_filename(extension.name)
                Path(self.build_lib, built).unlink(missing_ok=True)
                if in_place:
                    Path(SOURCE, built).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc":
            flags, exact = [], []
            self.compiler.initialize()  # or the threads of a parallel build race to do it
        else:
            # Some Pythons default to -O2, which leaves the count unvectorised.
            flags = ["-O1", "-g"] if CHECKED else ["-O3", "-g0"]
            # This overrides CFLAGS. With fast math a NaN would pass for a cell, risks would not be
            # exact, and some linkers would add code that changes arithmetic for the whole process.
            exact = ["-fno-fast-math", "-fno-unsafe-math-optimizations"]
        flags += exact
        settings = self.record_settings(flags)
        for extension in self.extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
            extension.extra_link_args = [*extension.extra_link_args, *exact]
            extension.depends = [*extension.depends, settings]
        super().build_extensions()

    def record_settings(self, flags: list[str]) -> str:
        """Return a file that changes with the settings, as setuptools compares only dates."""
        commands = [getattr(self.compiler, name, None) for name in ("compiler_so", "linker_so")]
        record, settings = Path("build", "settings.txt"), repr((CHECKED, commands, flags)).encode()
        if not record.exists() or record.read_bytes() != settings:
            record.write_bytes(settings)
        return str(record)


def extension(source: Path) -> Extension:
    name = ".".join(source.relative_to(SOURCE).with_suffix("").parts)
    kernels = SOURCE / "fastmines" / "_kernels" / "cython"
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[kernels.as_posix(), numpy.get_include()],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
        depends=[header.as_posix() for header in sorted(SOURCE.rglob("*.h"))],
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
