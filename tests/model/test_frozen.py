import pickle
import re
from dataclasses import field, replace
from functools import cached_property

from skilleval.model.frozen import frozen
from skilleval.model.regex import regex


@frozen
class Login:
    user: str
    password: str = field(default="", repr=False)
    note: str = field(default="", compare=False)


@frozen
class Guest(Login):
    @cached_property
    def greeting(self):
        return [self.user]


def test_values_are_equal_and_hash_alike_by_their_compared_fields():
    one = Login("a", "b", "first")

    assert {one, Login("a", "b", "second"), pickle.loads(pickle.dumps(one))} == {one}
    assert one not in (replace(one, user="c"), Guest("a", "b"), ("a", "b"))


def test_a_field_that_is_kept_out_of_the_repr_stays_out():
    assert repr(Login("a", "hunter2")) == "Login(user='a', note='')"


def test_a_value_can_remember_what_it_worked_out():
    guest = Guest("a")

    assert guest.greeting is guest.greeting


def test_a_regex_keeps_its_flags_and_its_source():
    found = regex(r"(?P<word>a.b)", re.DOTALL)

    assert (found.pattern, found.search("xa\nb")["word"], found.sub("", "a-b!")) == (r"(?P<word>a.b)", "a\nb", "!")
