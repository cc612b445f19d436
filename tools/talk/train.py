"""Writes the creation chat's models from the examples: python -m tools.talk.train."""

import argparse
import lzma
import random
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from pycrfsuite import Trainer

from bot.reading.talk import features
from bot.reading.talk.model import stretches_of
from tools.talk import examples

MODELS = Path(features.__file__).parent / "models"
DIGEST = MODELS / "examples.sha256"
_SEED = 1
# L1 keeps the files small. L2, and hiding some of what is seen, keep the chances honest about new wordings.
_PARAMETERS = {
    "spans": {"c1": 0.3, "c2": 3.0, "max_iterations": 100, "feature.minfreq": 2},
    "kinds": {"c1": 0.05, "c2": 2.0, "max_iterations": 70, "feature.minfreq": 2},
    "labels": {"c1": 0.05, "c2": 2.0, "max_iterations": 100},
}
_HIDDEN = 0.15


def _variations(example):
    """The examples all differ, but players do not: the fewer words around an answer, the commoner it is."""
    around = sum(len(text.strip().encode()) for label, text in example.pieces if not label)
    if example.kind == "edit" and len(example.pieces) == 1:
        return 40
    return 16 if example.kind == "edit" and around <= 15 else 5


def _is_seen(feature, chance):
    return "step:" in feature or chance.random() > _HIDDEN


def _lesson(name, variation):
    """The items that this model would see, and their right tags."""
    message, tags, labels = variation.tagged()
    if name == "kinds":
        return [message.as_a_whole()], [variation.example.kind]
    if name == "spans":
        return [message.of_token(index) for index in range(len(tags))], tags
    return message.of_stretches(stretches_of(tags)), labels


def _train(name, taught):
    chance = random.Random(_SEED)
    trainer = Trainer(params=_PARAMETERS[name], verbose=False)
    for example in taught:
        for number in range(_variations(example)):
            items, tags = _lesson(name, examples.Variation(example, chance, as_written=number < 2))
            if tags:
                trainer.append([[each for each in item if _is_seen(each, chance)] for item in items], tags)
    with tempfile.TemporaryDirectory() as folder:
        trained = Path(folder, name)
        trainer.train(str(trained))
        (MODELS / f"{name}.crfsuite.xz").write_bytes(lzma.compress(trained.read_bytes()))


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.talk.train", description=__doc__)
    parser.add_argument("models", nargs="*", default=list(_PARAMETERS), help="by default, all")
    names = parser.parse_args().models
    with ProcessPoolExecutor() as pool:
        list(pool.map(_train, names, [examples.load()] * len(names)))
    DIGEST.write_text(examples.digest() + "\n")


if __name__ == "__main__":
    main()
