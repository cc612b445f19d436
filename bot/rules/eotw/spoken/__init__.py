"""A sheet's parts as people say them. What is in a sheet's own syntax goes to its readers."""

from bot.rules.eotw.spoken.equipment import changed_gear, hear_equipment, rerated_gear
from bot.rules.eotw.spoken.features import (
    by_category,
    category_named,
    changed_feature,
    hear_features,
    kind_answered,
    refilled_slot,
)
from bot.rules.eotw.spoken.traumas import (
    changed_trauma,
    hear_traumas,
    new_trauma,
    sounds_like_a_trauma,
    with_more_traumas,
)
from bot.rules.eotw.spoken.values import (
    gives_values,
    hear_values,
    possible_values,
    swapped_values,
    values_so_far,
    with_values,
)

__all__ = [
    "by_category",
    "category_named",
    "changed_feature",
    "changed_gear",
    "changed_trauma",
    "gives_values",
    "hear_equipment",
    "hear_features",
    "hear_traumas",
    "hear_values",
    "kind_answered",
    "new_trauma",
    "possible_values",
    "refilled_slot",
    "rerated_gear",
    "sounds_like_a_trauma",
    "swapped_values",
    "values_so_far",
    "with_more_traumas",
    "with_values",
]
