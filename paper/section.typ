// One study's section by itself: what `snakemake STUDY` builds.
#import "lib.typ": *
#show: layout

#include "sections/" + index.studies.first() + ".typ"
#include "choices.typ"
#references
