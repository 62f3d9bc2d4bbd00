"""This step fits the probability model on the cases, and plots how well it is calibrated."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import matplotlib.figure
import numpy as np
import scipy.optimize

from training import shipped
from training.cases import Case
from training.examples import is_a_robot
from voiceguess.devices.samples import Array
from voiceguess.recognition.calibration import WEIGHTS

PLOT = Path(__file__).parents[1] / "docs" / "calibration.png"

_FOLDS = 4
_PENALTY = 2.0  # This draws each weight towards zero, once its score has been standardised.
_BINS = 0, 0.05, 0.25, 0.5, 0.8, 0.95, 0.99, 1


@dataclass(frozen=True)
class Table:
    """This has a row for each case, with a column for each hypothesis and then one for no reply."""

    scores: Array  # The last axis has each score, and then 1 for the bias.
    exists: Array
    right: Array
    counts: Array  # Each case counts this much.

    @classmethod
    def of(cls, cases: Sequence[Case]) -> "Table":
        names = _names(cases)
        shape = len(cases), 1 + max(len(case.right) for case in cases)
        scores = np.zeros((*shape, len(names) + 1))
        exists, right = np.zeros((2, *shape), bool)
        for row, case in enumerate(cases):
            for column, hypothesis in enumerate(case.opinion.hypotheses):
                scores[row, column] = [*(hypothesis.scores[name] for name in names), 1]
                exists[row, column], right[row, column] = True, case.right[column]
            exists[row, -1], right[row, -1] = True, not any(case.right)
        return cls(scores, exists, right, np.array([*map(_count, cases)]))

    def probabilities(self, weights: Array) -> Array:
        log_odds = np.where(self.exists, self.scores @ weights, -np.inf)
        return np.exp(log_odds - np.logaddexp.reduce(log_odds, axis=1, keepdims=True))

    def fit(self) -> Array:
        """Return the weights under which the right hypotheses are likeliest."""
        spread = self.scores[:, 0].std(axis=0)
        spread[spread == 0] = 1

        def loss_and_slope(standardised: Array) -> tuple[float, Array]:
            shares = self.probabilities(standardised / spread)
            of_the_right = (shares * self.right).sum(axis=1, keepdims=True) + 1e-300
            errors = self.counts[:, None] * shares * (1 - self.right / of_the_right)
            loss = -self.counts @ np.log(of_the_right[:, 0])
            slope = np.tensordot(errors, self.scores, 2) / spread
            penalised = _PENALTY * np.append(standardised[:-1], 0)
            return loss + penalised @ standardised / 2, slope + penalised

        start = np.zeros(len(spread))
        return scipy.optimize.minimize(loss_and_slope, start, jac=True, method="BFGS").x / spread


def fit_and_report(cases: Sequence[Case]) -> None:
    model, figure = {}, matplotlib.figure.Figure((6, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey", label="perfect")
    for source, marker in zip(sorted({case.opinion.source for case in cases}), "os^v"):
        some = [case for case in cases if case.opinion.source == source and case.right]
        weights = Table.of(some).fit().round(3).tolist()
        model[source] = dict(zip([*_names(some), "bias"], weights))
        label = f"{source} ({len(some):,} utterances)"
        axes.plot(*_reliability(some), marker=marker, label=label)
    WEIGHTS.write_text(
        json.dumps({"fitted_on": shipped.fingerprint(), "weights": model}, indent=2) + "\n"
    )
    axes.set(xlabel="probability given to the likeliest reading", ylabel="share that were right")
    axes.legend()
    figure.savefig(PLOT, metadata={"Software": None})


def _reliability(cases: Sequence[Case]) -> tuple[list[float], list[float]]:
    """Return each bin's mean probability and share right, for speakers left out in turn."""
    speakers = sorted({case.clip.speaker for case in cases})
    given, right, counts = [], [], []
    for left_out in (speakers[fold::_FOLDS] for fold in range(_FOLDS)):
        weights = Table.of([case for case in cases if case.clip.speaker not in left_out]).fit()
        table = Table.of([case for case in cases if case.clip.speaker in left_out])
        shares = table.probabilities(weights)[:, :-1]
        given += [*shares.max(axis=1)]
        right += [*table.right[np.arange(len(shares)), shares.argmax(axis=1)]]
        counts += [*table.counts]
    total, *sums = (
        np.histogram(given, _BINS, weights=np.multiply(counts, each))[0]
        for each in (1, given, right)
    )
    return tuple(each[total > 0] / total[total > 0] for each in sums)


def _count(case: Case) -> float:
    """Return how much a case counts, so that the cases together are more like what a game hears."""
    factors = {
        2.5: case.is_a_reply,  # Most of what follows a question is a reply.
        2: case.clip.set in ("noise", "television"),  # Few of these clips pass for a voice.
        1.5: case.condition == "plain",  # Most rooms are kinder than the augmented ones.
        0.3: is_a_robot(case.clip),
    }
    return math.prod(times for times, applies in factors.items() if applies)


def _names(cases: Sequence[Case]) -> list[str]:
    return list(cases[0].opinion.hypotheses[0].scores)
