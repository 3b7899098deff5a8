"""What the gate is told about a step. Nothing here names a word, so it serves any model."""

from foresay.compiled.classes import ClassLifts
from foresay.ghost.source_facts import NEVER, SOURCE_FACTS, TINY, facts_about_sources
from foresay.ghost.step import Step
from foresay.sources.evidence import Evidence
from foresay.text.tokens import SENTENCE_ENDS, START, is_word_key, key_of

_SHARED_FACTS = (
    *("spelled_probability", "finished", "longer", "mass", "model_mass", "model_part"),
    *("model_share", "typed_length", "typed_case", "draft_tokens", "sentence_tokens", "column"),
    *("room_on_line", "surprise", "advantage", "commit_like", "question_like"),
    *("previous_frequency", "class_space", "class_finished", "history_tokens", "repetition"),
)
SPACE_FACTS = (
    *_SHARED_FACTS,
    *("model_terms", "model_terms_against", "writing_terms", "writing_terms_against"),
)
TOKEN_FACTS = (
    *_SHARED_FACTS,
    *("probability", "spelling_share", "runner_up", "whole_word", "unknown", "unknown_rate"),
    *("length", "is_word", "is_letters", "ends_in_s", "previous_kind"),
    *("frequency", "typed_frequency", "class_lift", "class_lead"),
    *SOURCE_FACTS,
)


def facts_about_space(step: Step, evidence: Evidence) -> tuple[float, ...]:
    """The values of SPACE_FACTS. The draft must be as `next_step` left it."""
    rivals, best = step.choice.rivals, step.choice.best
    return (
        *_shared(step, evidence)[0],
        len(best.model_parts),
        len(rivals.model_parts) - len(best.model_parts),
        len(best.writing_parts),
        len(rivals.writing_parts) - len(best.writing_parts),
    )


def facts_about_token(step: Step, evidence: Evidence) -> tuple[float, ...]:
    """The values of TOKEN_FACTS. The draft must be as `next_step` left it."""
    shared, lifts = _shared(step, evidence)
    return *shared, *_of_key(step, evidence, lifts), *facts_about_sources(step.choice, evidence)


def _shared(step: Step, evidence: Evidence) -> tuple[tuple[float, ...], ClassLifts]:
    """The values of _SHARED_FACTS, and the kinds of word that fit where the step stands."""
    model, history, keys = evidence.model, evidence.history, evidence.draft.keys
    rivals, best, style = step.choice.rivals, step.choice.best, step.choice.mixture.style
    typed, longer = step.typed, step.longer
    model_mass = rivals.known + rivals.unknown
    column, wrapped = evidence.draft.line_lengths()
    sentence = 1
    while sentence < 12 and keys[-sentence] not in SENTENCE_ENDS:
        sentence += 1
    third, second, last = map(model.id_of, (START, START, *keys[-3:])[-3:])
    lifts = model.classes.after(second, last)
    finished_lead = 0
    if longer and step.finished > 0.001:
        own = model.classes.after(third, second) if step.opens_token else lifts
        finished_lead = own.lift(model.id_of(key_of(typed))) - own.lift(
            model.id_of(longer.best.low)
        )
    return (
        step.probability * step.spelling_share,
        step.finished,
        longer.share if longer else 0.0,
        rivals.mass,
        model_mass,
        model_mass / rivals.mass,
        (best.known + best.unknown) / (model_mass + TINY),
        len(typed),
        0 if typed.islower() else 1 if len(typed) == 1 or typed[1:].islower() else 2,
        len(keys),
        sentence,
        column,
        wrapped - column if wrapped else NEVER,
        style.surprise,
        style.advantage,
        style.likeliest == "commits",
        style.likeliest == "questions",
        model.per_million(keys[-1]),
        lifts.space,
        finished_lead,
        len(history.keys),
        history.repetition,
    ), lifts


def _of_key(step: Step, evidence: Evidence, lifts: ClassLifts) -> tuple[float, ...]:
    model, choice, previous = evidence.model, step.choice, evidence.draft.keys[-1]
    rivals, key, runner_up = choice.rivals, choice.best.low, choice.runner_up
    lift = lifts.lift(model.id_of(key))
    mark = 1 if previous in SENTENCE_ENDS else 2 if previous[-1] == " " else 3
    return (
        step.probability,
        step.spelling_share,
        runner_up.mass / rivals.mass if runner_up else 0.0,
        choice.mixture.exactly(key) / (choice.best.mass + TINY),
        rivals.unknown / rivals.mass,
        choice.mixture.style.unknown,
        len(step.text),
        is_word_key(key),
        key[1:].isalpha(),
        key[-1] == "s",
        0 if is_word_key(previous) else mark,
        model.per_million(key),
        model.per_million(key_of(step.typed)),
        lift,
        lift - lifts.lift(model.id_of(runner_up.low)) if runner_up else 0,
    )
