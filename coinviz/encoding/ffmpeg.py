"""Running ffmpeg so that every failure is noticed and nothing is left behind."""

import os
import re
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO

from coinviz.encoding.frames import Picture
from coinviz.errors import OutputError

_OWN_FFMPEG = "IMAGEIO_FFMPEG_EXE"
_ERROR_TAG = re.compile(r"\[(error|fatal|panic)\] ")
_QUEUED_PICTURES = 3
_REPEATABLE = "-fflags +bitexact -flags:v +bitexact"


def encode(path: Path, pictures: Iterable[tuple[Picture, int]], source: str, options: str) -> None:
    """Pipe raw pictures, described by `source`, through ffmpeg into `path`.

    imageio-ffmpeg's own writer is not used, because it never checks how ffmpeg ended.
    """
    arguments = f"-v level+error -xerror -y -f rawvideo {source} -i pipe: {options} {_REPEATABLE}"
    with tempfile.TemporaryFile() as log:
        # The prefix keeps a name such as 16:9.mp4 from being read as an address.
        with _started([*arguments.split(), f"file:{path.absolute()}"], log) as process:
            try:
                complete = _feed(process, pictures)
                status = process.wait()
            finally:
                process.kill()
                _close(process)
        log.seek(0)
        said = log.read().decode(errors="replace").strip().splitlines()
    # ffmpeg can report a full disk and still exit with 0. Other lines, such as the system
    # loader's, are no failure by themselves.
    errors = [_ERROR_TAG.sub("", line) for line in said if _ERROR_TAG.search(line)]
    if status or errors or not complete or not path.stat().st_size:
        reason = next(iter(errors or said[-1:]), f"it ended with status {status}")
        raise OSError(f"ffmpeg failed: {reason}{_note_on_own_ffmpeg()}")


def _started(arguments: list[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
    from imageio_ffmpeg import get_ffmpeg_exe

    try:
        command = [get_ffmpeg_exe(), *arguments]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
    except RuntimeError:
        remedy = f"Install it, or reinstall imageio-ffmpeg, or name it in {_OWN_FFMPEG}."
        raise OutputError(f"ffmpeg was not found. {remedy}") from None
    except OSError as error:
        cause = f"ffmpeg could not be started: {error.strerror}"
        raise OutputError(cause + _note_on_own_ffmpeg()) from None


def _note_on_own_ffmpeg() -> str:
    if program := os.environ.get(_OWN_FFMPEG):
        return f" ({_OWN_FFMPEG} is {program}; unset it to use the ffmpeg that comes with coinviz)"
    return ""


def _feed(process: subprocess.Popen[bytes], pictures: Iterable[tuple[Picture, int]]) -> bool:
    """Write on a thread, so that the next picture is drawn meanwhile. False if ffmpeg quit."""
    pipe = process.stdin
    assert pipe
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # a wider pipe means far fewer switches between the processes
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)

    def write(data: bytes, repeats: int) -> None:
        for _ in range(repeats):
            pipe.write(data)

    pending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(1) as writer:
        try:
            for picture, repeats in pictures:
                pending.append(writer.submit(write, picture.tobytes(), repeats))
                if len(pending) > _QUEUED_PICTURES:
                    pending.popleft().result()
            for job in pending:
                job.result()
            pipe.close()
        except OSError:
            return False
        except BaseException:
            process.kill()  # releases a writer that is blocked on the pipe
            raise
    return True


def _close(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    process.wait()
