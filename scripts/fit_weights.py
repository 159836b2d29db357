#!/usr/bin/env python3
"""Fits the table of weights to labelled corpora, and judges the fit with each corpus left out in turn.

    scripts/fit_weights.py ../shared/corpora/*            prints the figures
    scripts/fit_weights.py --write ../shared/corpora/*    and rewrites crates/runtime/data/weights.txt

It needs numpy and scipy, and reads the candidates from `fieldwright eval`. docs/accuracy.md gives the method.
"""

import argparse
import json
import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

Floats: TypeAlias = NDArray[np.float64]
Curve = list[tuple[int, int]]

TABLE = Path(__file__).parent.parent / "crates/runtime/data/weights.txt"
FACT = re.compile(r"(\w+) +(-?\d+)  (\w+) +(.*?)(?: \[start (-?\d+)\])?")
ACCEPTED, LEAST, SURE = 100, 80, 95
# The scale of points: so many make the odds e times better, and ACCEPTED points are odds of four to one.
POINTS_PER_E = 28.0
EVEN_ODDS = ACCEPTED - POINTS_PER_E * np.log(4)
# How far a weight is expected to lie from its start, in points.
SPREAD = 3.0
# A corpus counts as at most so many fields, so that a large one does not speak for all kinds.
MOST_FIELDS = 300
# A fact that fewer corpora show cannot be judged with one left out, and keeps its start.
LEAST_CORPORA = 2
BANDS = ((80, 84), (85, 89), (90, 94), (95, 99))
START_BY_POINTS = [(0, 0), (60, 50), (100, 80), (130, 92), (160, 97), (200, 99)]
START_BY_LEAD = [(0, 50), (15, 80), (40, 92), (70, 97), (100, 99)]
# The knots that define the scale: the usual least confidence, and what a contract's own rule earns.
FIXED_CONFIDENCES = (0, 50, 80, 99)


@dataclass
class Rival:
    """All the candidates for one value."""

    members: list[list[str]]
    support: int
    # The share of it that is right; none if it is ambiguous.
    right: float | None

    @property
    def is_right(self) -> bool:
        return (self.right or 0) > 0.5


@dataclass
class Question:
    """One field of one document."""

    corpus: str
    is_labelled: bool
    rivals: list[Rival]
    weight: float = 1.0


@dataclass
class Table:
    points: dict[str, int]
    by_points: Curve
    by_lead: Curve


@dataclass
class Answer:
    question: Question
    points: int
    lead: int | None
    right: float


def read_starts() -> Table:
    lines = TABLE.read_text().splitlines()
    facts = [found for line in lines if (found := FACT.fullmatch(line))]
    return Table({it[1]: int(it[5] or it[2]) for it in facts}, START_BY_POINTS, START_BY_LEAD)


def write(table: Table, starts: Table) -> None:
    def rewritten(line: str) -> str:
        for name, curve in (("by_points", table.by_points), ("by_lead", table.by_lead)):
            if line.startswith(name):
                return f"{name:11}" + " ".join(f"{x}:{y}" for x, y in curve)
        if not (fact := FACT.fullmatch(line)):
            return line
        points, start = table.points[fact[1]], starts.points[fact[1]]
        return f"{fact[1]:33}{points:5}  {fact[3]:5}  {fact[4]}" + (f" [start {start}]" if points != start else "")

    TABLE.write_text("".join(rewritten(line) + "\n" for line in TABLE.read_text().splitlines()))


def questions_of(corpus: Path, binary: str) -> list[Question]:
    command = [binary, "eval", "--explain", "--format", "json", str(corpus)]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    questions, layouts = [], []
    for weighing in report["weighings"]:
        rivals: dict[int, Rival] = {}
        for one in (one for one in weighing["candidates"] if one["rank"] is not None):
            first = Rival([], one["together"] - one["points"], one["right"])
            rivals.setdefault(one["rank"], first).members.append(one["facts"])
        questions.append(Question(corpus.name, weighing["is_labelled"], list(rivals.values())))
        layouts.append((weighing["group"], weighing["field"]))
    # Documents of one layout repeat each other, so each tells less.
    alike = Counter(layouts)
    shares = [alike[layout] ** -0.5 for layout in layouts]
    scale = min(1.0, MOST_FIELDS / max(sum(shares), 1))
    for question, share in zip(questions, shares, strict=True):
        question.weight = share * scale
    return questions


def best_facts(rival: Rival, points: dict[str, int]) -> list[str]:
    return max(rival.members, key=lambda facts: sum(points[fact] for fact in facts))


def fit_points(questions: list[Question], starts: dict[str, int]) -> dict[str, int]:
    """A conditional logit among a field's values and "none of them", drawn towards the starts."""
    asked = [question for question in questions if question.rivals]
    shown = {(fact, it.corpus) for it in asked for rival in it.rivals for facts in rival.members for fact in facts}
    free = sorted(fact for fact, count in Counter(fact for fact, _ in shown).items() if count >= LEAST_CORPORA)
    column = {fact: at for at, fact in enumerate(free)}
    rivals = [(at, rival) for at, question in enumerate(asked) for rival in question.rivals]
    owner, is_right = np.array([at for at, _ in rivals]), np.array([rival.is_right for _, rival in rivals])
    has_right = np.bincount(owner, is_right) > 0
    weight = np.array([it.weight for it in asked])
    facts = [best_facts(rival, starts) for _, rival in rivals]
    base = np.array([sum(starts[it] for it in own) + rival.support for own, (_, rival) in zip(facts, rivals, strict=True)])
    cells = np.array([(row, column[fact]) for row, own in enumerate(facts) for fact in own if fact in column])
    holds = csr_matrix((np.ones(len(cells)), (cells[:, 0], cells[:, 1])), shape=(len(rivals), len(free)))

    def loss(moves: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.clip((base + holds @ moves - EVEN_ODDS) / POINTS_PER_E, -30, 30))
        every = 1 + np.bincount(owner, odds)
        right = np.where(has_right, np.bincount(owner, odds * is_right), 1.0)
        pull = weight[owner] * odds * (1 / every[owner] - is_right / right[owner]) / POINTS_PER_E
        return weight @ np.log(every / right) + moves @ moves / (2 * SPREAD**2), holds.T @ pull + moves / SPREAD**2

    moves = minimize(loss, np.zeros(len(free)), jac=True, method="L-BFGS-B").x
    return starts | {fact: starts[fact] + round(move) for fact, move in zip(free, moves, strict=True)}


def answers(questions: list[Question], points: dict[str, int]) -> list[Answer]:
    """Each field's leading value, whatever its confidence."""
    found = []
    for question in (question for question in questions if question.rivals):
        scored = [(sum(points[it] for it in best_facts(rival, points)) + rival.support, rival) for rival in question.rivals]
        (best, leader), *others = sorted(scored, key=lambda pair: -pair[0])
        if leader.right is not None:
            found.append(Answer(question, best, best - others[0][0] if others else None, leader.right))
    return found


def confidences(found: list[Answer], by_points: Curve, by_lead: Curve) -> Floats:
    own = np.interp([it.points for it in found], *zip(*by_points, strict=True))
    leads = [np.inf if it.lead is None else it.lead for it in found]
    lowest: Floats = np.floor(np.minimum(own, np.interp(leads, *zip(*by_lead, strict=True))))
    return lowest


def fit_curves(found: list[Answer], table: Table) -> Table:
    """Lowers each free knot in turn to the confidence that best foretells which answers are right.

    None is raised: the finders were written with these corpora in view, so they flatter.
    """
    curves = [list(table.by_points), list(table.by_lead)]
    accepted = [it for it, sure in zip(found, confidences(found, *curves), strict=True) if sure >= LEAST]
    right, weight = np.array([it.right for it in accepted]), np.array([it.question.weight for it in accepted])

    def loss(curve: Curve, at: int, height: int) -> float:
        curve[at] = (curve[at][0], height)
        chance = confidences(accepted, *curves) / 100
        return float(-weight @ (right * np.log(chance) + (1 - right) * np.log(1 - chance)))

    knots = [(curve, at, y) for curve in curves for at, (_, y) in enumerate(curve) if y not in FIXED_CONFIDENCES]
    for curve, at, most in knots * 3:
        heights = range(max(curve[at - 1][1], LEAST + 1), min(curve[at + 1][1], most) + 1)
        curve[at] = (curve[at][0], min([(loss(curve, at, height), height) for height in heights])[1])
    return Table(table.points, *curves)


def fit(questions: list[Question], starts: Table) -> Table:
    points = fit_points(questions, starts.points)
    return fit_curves(answers(questions, points), Table(points, starts.by_points, starts.by_lead))


def judge(title: str, questions: list[Question], tables: dict[str, Table]) -> None:
    """Prints the figures that each corpus gets from its table."""
    print(f"\n{title}\n{'corpus':16}precision  recall  right at 0.{SURE} or more")
    everything: list[tuple[float, float]] = []
    for corpus, table in tables.items():
        own = [question for question in questions if question.corpus == corpus]
        found = answers(own, table.points)
        judged = zip(confidences(found, table.by_points, table.by_lead), found, strict=True)
        given = [(sure, it.right) for sure, it in judged if sure >= LEAST]
        right, sure = sum(ok for _, ok in given), [ok for sure, ok in given if sure >= SURE]
        labelled = sum(question.is_labelled for question in own)
        print(f"{corpus:16}{right / max(len(given), 1):9.3f}{right / labelled:8.3f}  {sum(sure):.0f} of {len(sure)}")
        everything += given
    for low, high in BANDS:
        if band := [(sure, ok) for sure, ok in everything if low <= sure <= high]:
            claimed, delivered = np.mean(band, axis=0)
            share = len(band) / len(everything)
            print(f"0.{low}-0.{high}: {share:.3f} of answers, claims {claimed / 100:.3f}, delivers {delivered:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--bin", default=os.environ.get("FIELDWRIGHT", "target/release/fieldwright"))
    parser.add_argument("--write", action="store_true", help="rewrite the table with the fit to all corpora")
    arguments = parser.parse_args()
    starts, names = read_starts(), [corpus.name for corpus in arguments.corpora]
    questions = [question for corpus in arguments.corpora for question in questions_of(corpus, arguments.bin)]
    judge("The starts", questions, dict.fromkeys(names, starts))
    without = {name: fit([it for it in questions if it.corpus != name], starts) for name in names}
    judge("Each corpus left out of the fit", questions, without)
    table = fit(questions, starts)
    judge("Fitted to all", questions, dict.fromkeys(names, table))
    if arguments.write:
        write(table, starts)


if __name__ == "__main__":
    main()
