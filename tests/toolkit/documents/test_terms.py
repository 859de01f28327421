from bncore.toolkit.documents import html
from bncore.toolkit.documents.document import Formula, Mark, Pick, Sub
from bncore.toolkit.documents.terms import unbroken


def test_each_term_is_held_together():
    (markup,) = unbroken(Formula(("P(", Mark("B", "asked"), " | j) = ", Sub("f", "A"), "(A, B)")))
    assert '<span class="bn-term">P(<span class="bn-asked">B</span> | j)</span> = ' in markup
    assert '<span class="bn-term">f<sub>A</sub>(A, B)</span>' in markup


def test_attributes_and_half_terms_are_left_alone():
    formula = Formula((Pick("P(<b>", "P(x)", label="P(y)"), Mark("a)")))
    assert unbroken(formula) == [html.render(formula)]
