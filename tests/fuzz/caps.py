"""Runs a function in a fork that the system ends past a cap on memory or processor time."""

import multiprocessing
import resource

import psutil

MEGABYTES, SECONDS = 400, 20
"""The memory is what it may add to that of the tests."""


def capped(work, megabytes=MEGABYTES):
    def run():
        resource.setrlimit(resource.RLIMIT_DATA, (psutil.Process().memory_info().data + megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
        sending.send(work())

    context = multiprocessing.get_context("fork")
    receiving, sending = context.Pipe(duplex=False)
    (child := context.Process(target=run)).start()
    sending.close()
    with receiving:
        try:
            return receiving.recv()
        except EOFError:
            child.join()
            raise AssertionError(f"It failed or ran past a cap, with the status {child.exitcode}.") from None
        finally:
            child.join()
