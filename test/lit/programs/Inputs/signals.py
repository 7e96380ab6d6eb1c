"""Send signals to the programs at known points of their work: signals.py SHADER CONTAINER.

A program that opens a named pipe waits there, which is what makes the points known.
"""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

shader, container = sys.argv[1:]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def state(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return ["X", ""]


def find_waiting_worker(parent):
    return next((int(pid) for pid in os.listdir("/proc") if pid.isdigit() and state(pid) == ["S", str(parent)]), None)


def start(*command):
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def expect_bug(process, victim):
    os.kill(victim, signal.SIGSEGV)
    message = process.communicate()[1]
    assert process.returncode == 70 and "this is a bug in dxilgen" in message and "damaged" not in message, message


os.mkdir("out")
os.mkfifo("pipe")
os.mkfifo("out/slow.ll")
Path("slow.ll").write_text(Path(shader).read_text())

# A crash while writing is ours.
for command in ["dxil-lower", shader], ["dxil-pack", container], ["dxil-info", "dump", container]:
    process = start(*command, "-o", "pipe")
    wait_until(lambda pid=process.pid: state(pid)[0] == "S")
    expect_bug(process, process.pid)

# So is a worker's, though another input is merely refused.
batch = ["dxil-lower", "slow.ll", shader, "missing.ll", "-j1", "--output-dir", "out"]
process = start(*batch)
expect_bug(process, wait_until(lambda: find_waiting_worker(process.pid)))
assert Path("out", Path(shader).name).exists()

# A worker ends with its parent.
for number in signal.SIGTERM, signal.SIGKILL:
    process = start(*batch)
    worker = wait_until(lambda pid=process.pid: find_waiting_worker(pid))
    process.send_signal(number)
    process.wait()
    wait_until(lambda pid=worker: state(pid)[0] in "XZ")

# A signal in the middle of a write leaves no file. Beyond this limit, the kernel sends one.
os.mkdir("cut")
done = subprocess.run(
    ["dxil-lower", shader, "-o", "cut/shader.ll"],
    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    capture_output=True,
)
assert done.returncode == 1 and not os.listdir("cut"), done
