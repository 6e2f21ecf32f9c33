"""Bots such as a user writes. Each test has a copy of this in its current directory."""

import atexit
import ctypes
import os
import random
import subprocess
import sys
import threading

import prial


class Coin:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def act(self, view):
        return self.rng.choice(["in", "out"])


class Chatty:
    def act(self, view):
        print("by print")
        print("by the first stream", file=sys.__stdout__)
        os.write(1, b"by descriptor\n")
        subprocess.run([sys.executable, "-c", "print('by a child')"], check=True)
        if os.name == "posix":
            ctypes.CDLL(None).puts(b"by compiled code")
        atexit.register(print, "at exit")
        return prial.Action("in")


class OneThread:
    def act(self, view):
        assert os.environ["OPENBLAS_NUM_THREADS"] == os.environ["OMP_NUM_THREADS"] == "1"
        return "in"


class Raises:
    def act(self, view):
        return "in" if max(view.hand) < 48 else 1 / 0


def answering(answer):
    return lambda: type("Bot", (), {"act": lambda self, view: answer()})()


def stick():
    os.write(2, b"stuck\n")
    threading.Event().wait()


illegal, silent = answering(lambda: "bet 3"), answering(lambda: None)
malformed = answering(lambda: prial.Action(["in"]))
exits, dies = answering(lambda: sys.exit(3)), answering(lambda: os._exit(7))
stuck, Shy = answering(stick), answering(lambda: "out")
actless, needy, number = lambda: 3, lambda size: None, 3
