// One study's part of the paper and of the supplement: what `snakemake STUDY` builds.
#import "lib.typ": *
#show: layout

#let study = index.studies.first()
#include "sections/" + study + ".typ"
#include "supplement/" + study + ".typ"
#include "supplement/choices.typ"
#references
