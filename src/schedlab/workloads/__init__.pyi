# The public names. Type checkers read them here, and lazy_loader imports each on first use.
from .assessment import assess as assess
from .assessment import hold_out as hold_out
from .framework import ShortLogWarning as ShortLogWarning
from .framework import fit as fit
from .framework import generate as generate
from .framework import write as write
from .models import Model as Model
from .moldability import classify as classify
