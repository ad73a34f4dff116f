"""A Normalize that WEKA saved."""

import numpy as np

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters._scaling_from_java import scaling_of
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = Normalize(
        **options_of(
            saved, scale="m_Scale", translation="m_Translation", include_class="m_IgnoreClass"
        )
    )
    least, greatest = saved["m_MinArray"], saved["m_MaxArray"]
    varies = least < greatest
    with np.errstate(all="ignore"):
        spreads = greatest - least
    # The next scheme has learnt from constant columns of 0, whatever -T is.
    model = scaling_of(
        saved,
        shifts=np.where(varies, least, 0),
        spreads=np.where(varies, spreads, 1),
        factors=np.where(varies, scheme.scale, 0),
        offsets=np.where(varies, scheme.translation, 0),
    )
    return fitted_filter(saved, scheme, model)
