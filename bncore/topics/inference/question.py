"""What can be asked about the open network: its query, order, tree, decision and samples."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bncore import limits
from bncore.decisions.problem import decision_order, intervene_in_order
from bncore.errors import N_, Error, TooLarge
from bncore.inference.evidence import Evidence
from bncore.inference.exact import calibration, orders
from bncore.inference.exact.cliques import JunctionTree
from bncore.inference.exact.steps import Send
from bncore.inference.intervention import intervene
from bncore.inference.question import ask
from bncore.model.factor import row_of
from bncore.model.network import Network
from bncore.toolkit.documents.document import Block, Inline, Mark, Sentence, fill
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.marking import variation
from bncore.toolkit.marking.deferred import Deferred
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.query import Query, usual_state
from bncore.toolkit.marking.questions import (
    Askable,
    Asked,
    Choice,
    Question,
    Questions,
    check_size,
    conditions,
    givens,
    probability,
)
from bncore.toolkit.marking.slips import decisions as slips
from bncore.toolkit.marking.tasks import Exercise, Task
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.inference import continuous_questions, tree_questions
from bncore.topics.inference.by_hand import slips as sampling_slips
from bncore.topics.inference.by_hand.tally import Tally
from bncore.topics.inference.doing import Doing
from bncore.topics.inference.state import InferenceScene
from bncore.topics.inference.tree_questions import Passing
from bncore.topics.inference.views.comparison import handout
from bncore.topics.inference.views.decisions import worked
from bncore.topics.inference.views.worked import METHODS, solution


def _states(network: Network, targets: Sequence[str]) -> list[Choice]:
    return [
        Choice(name, network[name].states, usual_state(network[name].states)) for name in targets
    ]


def _cell(network: Network, targets: Sequence[str], places: Sequence[int]) -> dict[str, str]:
    return {name: network[name].states[place] for name, place in zip(targets, places, strict=True)}


def posteriors(scene: Scene, in_force: Network) -> Askable:
    if continuous_questions.takes_part(scene):
        return continuous_questions.askable(scene)
    original, targets, done = scene.network.discrete, scene.query, scene.interventions

    def at(*places: int) -> Asked:
        cell = _cell(in_force, targets, places)
        row = row_of(in_force.variables_of(targets), cell)
        given = in_force, targets, scene.evidence, row
        problem: Callable[[], Query] = partial(Query, *given)
        if done and original.chance_only:
            problem = partial(Doing, *given, original=original, interventions=done)
        return Asked(probability(cell, conditions(scene.evidence, done)), problem, str(row))

    way_on = _(
        "Compare your working with the steps on this page. Or, under “Elimination”, turn "
        "on “Do it yourself” to have each factor checked."
    )
    return Askable(at, _states(in_force, targets), _("Probability"), in_force.cells, way_on)


def _largest_factor(cost: orders.Cost) -> Asked:
    slip = (
        N_("Counted after summing out"),
        max((bucket.size for bucket in cost.eliminations), default=cost.largest),
        N_("This is the largest factor that a sum leaves. Count the products before the sums."),
    )
    label = _("the number of rows in the largest factor")
    return Asked(label, partial(tree_questions.count, cost.largest, slip), "largest factor")


def about_orders(scene: Scene, in_force: Network, first: object) -> list[Askable]:
    """`first` is what came of the first of the orders that are compared."""
    kinds = [posteriors(scene, in_force)]
    if isinstance(first, orders.Cost):
        kinds.append(Askable(partial(_largest_factor, first), title=_("Largest factor")))
    return kinds + (tree_questions.shape(first) if isinstance(first, JunctionTree) else [])


def about_tree(scene: Scene, passing: Passing, step: object, *, numbers: bool) -> list[Askable]:
    """Usually about the table of the step on screen. Without `numbers`, there are no tables."""
    network = passing.question.network
    kinds = [] if network.unfilled else [posteriors(scene, network)]
    kinds += tree_questions.shape(passing.plan.tree)
    tables = (
        tree_questions.tables(passing, step) if numbers and not passing.question.densities else {}
    )
    shown = tables.pop(type(step), [])
    return [*shown, *kinds, *(one for others in tables.values() for one in others)]


def by_hand(notation: Notation, found: Tally) -> list[Askable]:
    """The estimate from samples drawn by hand, and each sample's weight."""
    network, targets = found.question.network, found.question.targets

    def estimate(*places: int) -> Asked:
        cell = _cell(network, targets, places)
        label = fill(_("the estimate of {question}"), question=notation.posterior(cell))
        return Asked(label, partial(sampling_slips.estimate, found, tuple(cell.values())))

    def weight(place: int) -> Asked:
        label = _("the weight of sample {number}").format(number=place + 1)
        return Asked(label, partial(sampling_slips.weight, found, place))

    way_on = _("Close this, and compare your samples with the table.")
    samples = Choice(_("Sample"), [str(place + 1) for place in range(len(found.samples))])
    kinds = [Askable(estimate, _states(network, targets), _("Estimate"), way_on=way_on)]
    if found.method == "likelihood-weighting":
        kinds.append(Askable(weight, [samples], _("Weight"), way_on=way_on))
    return kinds


def _choices(network: Network, evidence: Evidence) -> list[dict[str, str]]:
    """None, and then each option of the next decision."""
    waiting = [name for name in decision_order(network) if name not in evidence]
    return [{}, *({name: option} for name in waiting[:1] for option in network[name].states)]


def utilities(scene: Scene, cut: Network, cells: int = 0) -> Askable:
    """The best expected utility, and that of each option."""
    choices = _choices(scene.network, scene.evidence)
    labels = [_("the best expected utility") if choices[1:] else _("the expected utility")]
    labels += [f"EU({name} = {option})" for one in choices for name, option in one.items()]

    def at(place: int) -> Asked:
        problem = partial(slips.expected_utility, cut, {**scene.evidence, **choices[place]})
        return Asked(labels[place], problem, f"option {place - 1}" if place else "best")

    way_on = _("Compare your working with the steps, or with the decision tree.")
    return Askable(at, [Choice(_("Your answer is"), labels)], cells=cells, way_on=way_on)


def _marks(scene: Scene) -> dict[str, str]:
    return dict.fromkeys(scene.evidence, "observed")


def _query(
    scene: Scene, part: InferenceScene, places: Sequence[int], dice: Dice | None
) -> Exercise:
    network, targets, evidence = variation.network(dice, scene.network), scene.query, scene.evidence
    done = scene.interventions
    asked = posteriors(replace(scene, network=network), intervene(network, done)).at(*places)
    method = part.method if part.method in METHODS else "elimination"
    return Exercise(
        [],
        [asked.task()],
        partial(solution, network, targets, evidence, method, interventions=done),
        Deferred(partial(givens, network, evidence)),
        network,
        _marks(scene) | dict.fromkeys(targets, "asked"),
    )


def _queries(scene: Scene, part: InferenceScene) -> Questions:
    variables = scene.network.variables_of(scene.query)
    if not variables:
        raise Error(N_("Nothing is asked yet. Choose a node to ask about."))
    check_size(math.prod(len(variable.states) for variable in variables))
    askable = posteriors(scene, intervene(scene.network, scene.interventions))
    found = askable.questions(partial(_query, scene, part))
    method = METHODS.get(part.method)
    if method and method.on_tree:
        return {**({} if scene.network.unfilled else found), **_on_tree(scene, part)}
    return {**found, **_on_order(scene, part)} if method and method.ordering else found


def _on_order(scene: Scene, part: InferenceScene) -> Questions:
    network = intervene(scene.network, scene.interventions)
    question = ask(network, scene.query, scene.evidence, prune=part.prune)
    if not (question.hidden and (ordering := METHODS[part.method].ordering)):
        return {}
    try:
        cost = orders.cost(question, part.order_among(question.hidden))
    except TooLarge:
        return {}
    asked, notation = _largest_factor(cost), Notation(question, interventions=scene.interventions)

    def pose(_dice: Dice | None) -> Exercise:
        words = _(
            "To find {question}, restrict the tables to the evidence, then sum out in this order: "
            "{order}. The product before each sum counts as a factor."
        )
        order = Mark(", ".join(cost.order), "strong")
        story = [Sentence(fill(words, question=notation.in_full(), order=order))]
        story += [Sentence(notation.dropped())] * bool(question.dropped)
        counts = ", ".join(f"{name}: {len(network[name].states)}" for name in question.kept)
        given = [Sentence(_("Numbers of states: {counts}.").format(counts=counts))]
        solved = partial(handout, ordering, notation, {"own": cost})
        return Exercise(story, [asked.task()], solved, given, network, _marks(scene))

    return {asked.key: Question(asked.label, pose, varies=False)}


def _on_tree(scene: Scene, part: InferenceScene) -> Questions:
    def asked_of(dice: Dice | None) -> Passing:
        network = intervene(variation.network(dice, scene.network), scene.interventions)
        question, names = ask(network, scene.query, scene.evidence), network.names
        plan = calibration.plan(question, *part.tree_choices(names))
        return Passing(question, plan, scene.interventions)

    passing = asked_of(None)
    network, tree = passing.question.network, passing.plan.tree

    def on_shape(label: Inline, task: Task) -> Question:
        story = tree_questions.about_order(tree)
        exercise = Exercise(story, [task], passing.structure, network=network)
        return Question(label, lambda _dice: exercise, varies=False)

    def on_message(places: Sequence[int], dice: Dice | None) -> Exercise:
        varied = asked_of(dice)
        own = varied.question.network
        task = varied.asked(list(varied.entries(Send))[places[0]]).task()
        given = [*givens(own, scene.evidence), *varied.statement()]
        return Exercise([], [task], varied.solution, given, own, _marks(scene))

    found = {}
    if len(network) <= limits.STEP_NODES:  # of more, the pairs would be too many to choose from
        task = tree_questions.which_fill_ins(network, tree)
        found["which fill-ins"] = on_shape(_("the fill-ins"), task)
    for asked in (kind.at() for kind in tree_questions.shape(tree)):
        found[asked.key] = on_shape(asked.label, asked.task())
    for kind in [] if network.unfilled else passing.askable(Send, ""):
        labelled = zip(kind.questions(on_message).items(), kind.choices[0].options, strict=True)
        found |= {key: replace(one, label=label) for (key, one), label in labelled}
    return found


def _decision(scene: Scene, places: Sequence[int], dice: Dice | None) -> Exercise:
    (place,) = places
    chosen = _choices(scene.network, scene.evidence)[place]
    network, evidence = variation.network(dice, scene.network), {**scene.evidence, **chosen}
    cut = intervene_in_order(network, scene.interventions)
    story: list[Block] = []
    if given := conditions(scene.evidence, scene.interventions):
        story.append(Sentence(fill(_("You are given {conditions}."), conditions=given)))
    return Exercise(
        story,
        [utilities(scene, cut).at(place).task()],
        lambda: worked.document(worked.run(network, evidence, interventions=scene.interventions)),
        givens(network, evidence),
        network,
        _marks(scene),
    )


def questions(scene: Scene, part: InferenceScene) -> Questions:
    check_size(scene.network.cells, len(scene.network))
    if scene.network.gaussians:
        method = part.method if part.method in METHODS else "elimination"
        return continuous_questions.questions(scene, method)
    if scene.network.chance_only:
        return _queries(scene, part)
    return utilities(scene, scene.network).questions(partial(_decision, scene))
