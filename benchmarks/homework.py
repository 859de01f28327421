"""Time `bncore mark` on 300 hand-ins of ten tasks: python -m benchmarks.homework

Every task differs for each student. Of the numbers typed, half are right, a quarter have a slip and
a quarter are wrong for no reason, so that every slip is replayed.
"""

import random
import tempfile
import time
import zipfile
from dataclasses import replace
from pathlib import Path

from bncore import cli
from bncore.shell.topics import BLANK, first_scene
from bncore.toolkit.marking.tasks import NumberTask
from bncore.topics.homework import files, marks, posing, uploads
from bncore.topics.homework.assignment import Assignment, Item

STUDENTS = 300
PAGES = "bayes", "inference", "robot", "hmm", "explain"
KINDS = "bayes-rule", "elimination", "independence", "naive-bayes", "decision"


def assignment():
    scene = first_scene()
    tasks = [posing.captured(scene, p, next(iter(posing.offered(scene, p)))) for p in PAGES]
    tasks += [Item("new", kind, 2) for kind in KINDS]
    varied = (replace(item, id=str(number), varied=True) for number, item in enumerate(tasks))
    return Assignment("Benchmark", tasks=tuple(varied))


def typed(task, chance):
    if not isinstance(task, NumberTask):
        return chance.choice(["yes", "no", "0", "1"])
    return f"{chance.choice([task.answer, task.answer, 1 - task.answer, chance.random()]):.4g}"


def timed(label, work):
    start, cpu = time.perf_counter(), time.process_time()
    work()
    print(
        f"{label}: {time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of CPU)"
    )


def main():
    given, poser, chance = assignment(), posing.Poser(BLANK), random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        own, packed = Path(folder, "assignment.json"), Path(folder, "hand-ins.zip")
        own.write_bytes(files.write(given))
        with zipfile.ZipFile(packed, "w") as archive:
            for student in map(str, range(STUDENTS)):
                answers = {
                    item.key: tuple(typed(task, chance) for task in poser(item, student).tasks)
                    for item in given.tasks
                }
                archive.writestr(student, files.write(files.HandIn("", "A", student, answers)))
        command = ["mark", str(own), str(packed), "--out", str(Path(folder, "out"))]
        timed("Marks and all feedback", lambda: cli.main(command))
        hand_ins = uploads.unpacked(packed.name, packed.read_bytes())
        timed("Marks alone", lambda: marks.mark(given, hand_ins, poser, lambda _done: None))


if __name__ == "__main__":
    main()
