"""The page's puzzle as homework."""

from dataclasses import replace
from functools import partial

from bncore.toolkit.documents.document import Sentence
from bncore.toolkit.documents.i18n import _, language
from bncore.toolkit.marking import variation
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.questions import Question, Questions, check_size, led_by
from bncore.toolkit.marking.tasks import Exercise, find
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.bayes.problem import from_puzzle
from bncore.topics.bayes.rule import Puzzle, are_counts, solve
from bncore.topics.bayes.state import BayesScene
from bncore.topics.bayes.views import working


def _varied(dice: Dice | None, puzzle: Puzzle) -> Puzzle:
    if are_counts(puzzle.priors):
        priors = tuple(variation.count(dice, prior) for prior in puzzle.priors)
    else:
        priors = variation.row(dice, puzzle.priors)
    observations = tuple(
        replace(seen, likelihoods=tuple(variation.chance(dice, p) for p in seen.likelihoods))
        for seen in puzzle.observations
    )
    return Puzzle(puzzle.hypotheses, priors, observations)


def _pose(given: Puzzle, asked: int, dice: Dice | None) -> Exercise:
    puzzle = _varied(dice, given)
    independent = _("The observations are independent, given the hypothesis.")
    return Exercise(
        [Sentence(independent)] if len(puzzle.observations) > 1 else [],
        [find(working.question(puzzle, asked), from_puzzle(puzzle, asked))],
        partial(working.solution, puzzle, asked),
        [working.givens(puzzle)],
    )


def questions(_scene: Scene, part: BayesScene) -> Questions:
    puzzle, asked = part.shown(language.get())
    check_size(len(puzzle.hypotheses) * (1 + len(puzzle.observations)))
    solve(puzzle)  # refuses priors that do not add up
    found = {
        str(place): Question(working.question(puzzle, place), partial(_pose, puzzle, place))
        for place in range(len(puzzle.hypotheses))
    }
    return led_by(str(asked), found)
