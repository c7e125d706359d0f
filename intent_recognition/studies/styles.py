"""Survey, Definition and Mixed training examples: Table 5 and Figure 3 of Huggins et al."""

from collections.abc import Sequence

from intent_recognition.errors import ConfigError, DataError
from intent_recognition.studies.cells import Record, Workspace
from intent_recognition.studies.plots import plot_confusions, plot_curves
from intent_recognition.studies.recipes import Recipe
from intent_recognition.studies.selection import Draw, run_draws, summarise
from intent_recognition.studies.splits import Size, Splits

FIGURE_SIZES = (5, 10, 25, 100)


def mixed(survey: Splits, definition: Splits, size: Size, seed: int) -> Splits:
    """Half of each intent's examples from each style. Survey gives the odd one."""
    first = survey.drawn(size and size - size // 2, seed)
    second = definition.drawn(size and size // 2, seed)
    return Splits(first.train + second.train, first.valid + second.valid, survey.tests)


def study_styles(
    recipe: Recipe,
    survey: Splits,
    definition: Splits,
    sizes: Sequence[Size],
    draws: int,
    seed: int,
    workspace: Workspace,
) -> list[Record]:
    """A record for each style, size and test set. As in the paper, a size that a style can't fill is left out."""
    if differing := {row.intent for row in survey.train} ^ {row.intent for row in definition.train}:
        raise DataError(min(differing), "this intent has examples in only one style", "Give both the same intents.")
    if recipe.needs_validation:
        survey, definition = survey.with_validation(seed), definition.with_validation(seed)
    styles = {"survey": survey, "definition": definition}
    limits = {style: splits.largest_intent for style, splits in styles.items()}
    limits["mixed"] = 2 * min(limits.values())

    def drawn(style: str, size: Size, own: int) -> Draw:
        splits = styles[style].drawn(size, own) if style in styles else mixed(survey, definition, size, own)
        return Draw(recipe, splits, size, own)

    groups = {
        (style, size): [drawn(style, size, own) for own in range(seed, seed + (draws if size else 1))]
        for style, limit in limits.items()
        for size in sizes
        if (size or 0) <= limit and (style, size) != ("mixed", 1)
    }
    if not groups:
        raise ConfigError("--sizes", "no style has so many examples per intent", "Give smaller sizes, or `all`.")
    points = dict(zip(groups, run_draws(list(groups.values()), workspace), strict=True))
    records = [
        {"study": "styles", "style": style} | summarise(winners, test)
        for test in survey.tests
        for (style, _), winners in points.items()
    ]
    workspace.publish("styles", records)
    plot_curves(records, ["style", "test"], workspace.folder / "styles.png")

    mixed_sizes = [size for style, size in points if style == "mixed"]
    shown = [size for size in mixed_sizes if size in FIGURE_SIZES] or mixed_sizes
    if shown:
        panels = {
            test: {
                f"{test}: Mixed, {size or 'all'} per intent": (
                    [row.intent for row in rows] * len(points["mixed", size]),
                    [label for winner in points["mixed", size] for label in winner.result["predictions"][test]],
                )
                for size in shown
            }
            for test, rows in survey.tests.items()
        }
        plot_confusions(list(panels.values()), workspace.folder / "confusion.png")
    return records
