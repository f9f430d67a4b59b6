"""Streams, threads, Ctrl-C, progress and forks."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import polars
import pyarrow
import pytest

import lootsweep

ENDLESS = {"hp": range(1, 10**12), "damage": 8, "armor": 2}
LARGE = {"hp": range(1, 1001), "damage": range(1, 101), "armor": range(2)}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it forks, or looks into /proc")


def test_a_stream_is_the_whole_table_each_time_that_it_is_read():
    game = lootsweep.Game(**LARGE)
    whole, stream = game.sweep_bosses().to_arrow(), game.stream.sweep_bosses()
    assert duckdb.sql("SELECT count(*), sum(wins) FROM stream").fetchall() == [
        (200_000, sum(whole["wins"].to_pylist()))
    ]
    batches = [batch.to_arrow() for batch in stream]
    assert len(batches) > 1
    assert pyarrow.concat_tables(batches) == pyarrow.RecordBatchReader.from_stream(stream).read_all() == whole
    assert polars.DataFrame(stream).equals(polars.DataFrame(whole))


def test_a_stream_that_waits_holds_up_no_other_query():
    batches = iter(lootsweep.Game().stream.sweep_bosses(**ENDLESS))
    first = next(batches)
    assert lootsweep.Game().plan(1, 1)["damage"] == [6]
    assert next(batches)[0]["boss_hp"] == len(first) + 1


def test_a_late_error_reaches_the_reader():
    stream = lootsweep.Game(hit="damage / (20 - armor)", boss_hit=1).stream
    with pytest.raises(Exception, match="divides by zero"):
        pyarrow.table(stream.sweep_bosses(hp=range(1, 70_000), damage=1, armor=[0, 20]))


def test_threads_ask_at_once():
    with ThreadPoolExecutor(4) as threads:
        totals = threads.map(lambda count: lootsweep.Game().plan(count, threads=1 + count % 2)["damage"], range(40))
        assert list(totals) == [[3 * count] for count in range(40)]


def cheapest_win(game):
    return game.fight(hp=100, damage=8, armor=2)


@on_linux
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_process_forked_after_a_query_can_ask():
    game = lootsweep.Game()
    cheapest_win(game)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(cheapest_win, [game] * 4).get(timeout=60)
    assert [result["min_win_cost"] for result in results] == [[91]] * 4


@on_linux
def test_long_work_releases_the_gil_shows_progress_and_stops_on_ctrl_c():
    script = """if True:
        import os, signal, sys, threading, time
        import lootsweep

        class Terminal:
            drawn = threading.Event()
            def isatty(self): return True
            def flush(self): pass
            def write(self, text):
                if "% of" in text: self.drawn.set()

        def interrupt():
            Terminal.drawn.wait()
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.stderr = Terminal()
        threading.Thread(target=interrupt).start()
        try:
            lootsweep.Game().sweep_bosses(damage=range(10**6), armor=range(10**5), compact=True, columns="wins")
        except KeyboardInterrupt:
            while len(os.listdir("/proc/self/task")) > 1:
                time.sleep(0.01)
            print(lootsweep.Game().plan(1)["damage"])
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "[3]\n"


@on_linux
@pytest.mark.parametrize(
    "read",
    [
        "for _ in pyarrow.RecordBatchReader.from_stream(stream): pass",
        "pyarrow.table(stream)",
        "polars.DataFrame(stream)",
        "duckdb.sql('SELECT sum(wins) FROM stream').fetchall()",
    ],
)
def test_ctrl_c_is_no_ordinary_exception_of_a_streams_reader(read):
    script = f"""if True:
        import os, signal, threading, time
        import duckdb, lootsweep, polars, pyarrow

        signal.signal(signal.SIGINT, signal.default_int_handler)
        stream = lootsweep.Game().stream.sweep_bosses(damage=range(10**6), armor=range(10**5), compact=True, columns="wins")
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            try:
                {read}
            except Exception:
                pass
            for _ in range(100):
                time.sleep(0.01)
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "interrupted\n"


def test_python_exits_while_a_reader_is_still_reading_ahead():
    script = """if True:
        import lootsweep, pyarrow, pyarrow.dataset

        reader = pyarrow.RecordBatchReader.from_stream(lootsweep.Game().stream.sweep_bosses(hp=range(1, 10**12)))
        print(len(pyarrow.dataset.Scanner.from_batches(reader).head(1)))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "1\n"


@on_linux
def test_ctrl_c_ends_the_command_and_leaves_no_file():
    os.mkdir("out")
    words = [sys.executable, "-m", "lootsweep", "sweep", "bosses", "--hp", "1..99999999999", "-o", "out/a.parquet"]
    with subprocess.Popen(words, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as program:  # noqa: PLW1509
        while not os.listdir("out") and program.poll() is None:
            time.sleep(0.01)
        program.send_signal(signal.SIGINT)
    assert (program.returncode, list(Path("out").iterdir())) == (-signal.SIGINT, [])
