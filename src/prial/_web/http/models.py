"""What the public routes take and give. /openapi.json is made from these."""

from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    SkipValidation,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from prial._engine.recipe import Recipe
from prial._engine.rules import Reference
from prial._errors import PrialError, quote
from prial._evening.hosted.table import Phase
from prial._recipes.building import house_game

# A game checks its own options, and says what is wrong in its own words.
Options = dict[str, SkipValidation[bool | int | str]]


def or_else(refusal: str) -> WrapValidator:
    """What to tell a person who gives a field the wrong kind of value."""

    def check(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        try:
            return handler(value)
        except ValidationError:
            raise PrialError(refusal) from None

    return WrapValidator(check)


def _recipe(given: object) -> Reference:
    if not isinstance(given, dict):
        raise PrialError(f"A recipe must be a JSON object, not {quote(given)}.")
    return house_game(given).reference()


def _name_or_recipe(given: object) -> Reference:
    if not isinstance(given, str | dict):
        raise PrialError(f"A game is a name, or a recipe as a JSON object, not {quote(given)}.")
    return given if isinstance(given, str) else _recipe(given)


# Each gives what `find_game` and `rules_for` take. Text is only ever a name, and never a file's.
OwnRecipe = Annotated[Recipe, PlainValidator(_recipe, dict[str, Any])]
NameOrRecipe = Annotated[Reference, PlainValidator(_name_or_recipe, str | dict[str, Any])]
BuyIn = Annotated[int, or_else("The buy-in must be a whole number.")]
OwnSecret = Annotated[
    str,
    Field(pattern="^[A-Za-z0-9_-]{22,100}$"),
    or_else("A token or key must be 22 to 100 letters, digits, hyphens and underscores."),
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Named(Body):
    name: Annotated[str, or_else("A name must be text.")] = Field(
        description="1 to 32 characters, unlike any other at the table."
    )


class NewSeat(Named):
    token: OwnSecret | None = Field(
        None,
        description="One that had a seat here goes back to it. Make one up, and a repeat is safe.",
    )


class NewTable(Named):
    game: NameOrRecipe | None = Field(
        None, description="A game's id, or a recipe. Without one, it is dealer's choice."
    )
    options: Options | None = Field(None, description="The game's house options.")
    chips: BuyIn | None = Field(None, description="Each player's buy-in: 100 unless given.")


class Game(Body):
    game: NameOrRecipe
    options: Options = {}


class NewRecipe(Body):
    recipe: OwnRecipe


class NewBot(Body):
    level: str = Field("medium", description="easy, medium, hard, or one that the server has.")


class Stakes(Body):
    ante: Annotated[int, or_else("The ante must be a whole number.")] | None = None
    limit: Annotated[int, or_else("The limit must be a whole number.")] | None = Field(
        None, description="0 is no limit."
    )


class Settings(Body):
    """Whatever is left out stays as it is, except that giving a game resets its options."""

    game: NameOrRecipe | None = Field(
        None, description="A game's id, a recipe, or null for dealer's choice."
    )
    options: Options = Field(
        {}, description="Replaces them all: an option that is left out goes back to its default."
    )
    menu: Annotated[list[NameOrRecipe], Field(max_length=200)] | None = Field(
        None, description="The games that a dealer may choose. Null, or none, is any game."
    )
    stakes: Stakes | None = Field(
        None,
        description="For every game that has them. A dealer cannot then change what is risked.",
    )
    house_rules: dict[str, Options] = Field(
        {}, description="By game: replaces the host's options for each game that is named."
    )
    top_up_cap: Annotated[int, or_else("The largest top-up must be a whole number.")] | None = None
    chips: BuyIn = Field(100, description="The buy-in. Only before the start.")
    proof: bool = Field(False, description="Release the proof at the close. Only before the start.")
    clock: Annotated[int, or_else("The turn clock must be a whole number of seconds.")] = Field(
        60, description="Seconds for a turn, from 10 to 600, or 0 for no clock."
    )
    locked: bool = False
    paused: bool = False
    hints: bool = False
    last_round: bool = False
    host: int = Field(0, description="The seat to hand over to.")


class Sitting(Body):
    sitting_out: bool


class TopUp(Body):
    chips: Annotated[int, or_else("A top-up must be a whole number of chips.")] | None = Field(
        None, description="Unless given, one buy-in, or as many as clear a debt."
    )


class Correction(Body):
    chips: Annotated[int, or_else("Top-ups must be a whole number of chips.")] = Field(
        description="What all the seat's top-ups should come to."
    )


class Showing(Body):
    game: int | None = Field(None, description="Its number, so that no later hand is shown.")


class Reply(Body):
    decision: str | None = Field(description="As the table last gave it.")
    action: str = Field(description="Such as 'bet 2', or for a dealer 'choose guts ante=2'.")


class Chat(Body):
    text: Annotated[str, or_else("A message must be text.")] = Field(
        description="1 to 300 characters."
    )


class Refusal(BaseModel):
    detail: str = Field(description="The cause, in words.")


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class OpenedTable(BaseModel):
    table: str
    token: str


class SeatNumber(BaseModel):
    seat: int


class TakenSeat(SeatNumber):
    token: str


class Version(BaseModel):
    version: int


class MadeClaim(Version):
    claim: str
    token: str


class AddedRecipe(Version):
    game: str = Field(description="Its id at this table.")


class Recipes(BaseModel):
    recipes: dict[str, dict[str, Any]] = Field(description="By id, oldest first.")


class TablePlayer(BaseModel):
    name: str
    bot: str | None
    bought: int
    net: int
    sitting_out: bool
    away: bool
    left: bool


class WaitingClaim(SeatNumber):
    claim: str


class ShownCards(SeatNumber):
    cards: list[str]


class TablesGroup(BaseModel):
    name: str
    evening: int


class TableSettings(BaseModel):
    """Those that a group keeps from one evening to the next."""

    game: str | None
    options: Options
    menu: list[str] = Field(description="Empty if a dealer may choose any game.")
    stakes: dict[str, int]
    house_rules: dict[str, Options]
    top_up_cap: int | None
    chips: int
    clock: int
    hints: bool
    proof: bool


class TableState(Version, TableSettings):
    seat: int | None = Field(description="The caller's table seat.")
    view: dict[str, Any] | None = Field(description="The caller's view of the latest game.")
    seats: list[int] = Field(description="The table seat of each seat in that view.")
    stacks: list[int] = Field(description="By table seat.")
    decision: str | None = Field(description="Names the choice that the caller owes now.")
    phase: Phase
    players: list[TablePlayer] = Field(description="By table seat.")
    host: int
    takeover_by: int | None = Field(description="The seat that has asked for the controls.")
    claims: list[WaitingClaim]
    shown: list[ShownCards] = Field(description="By choice, since the last game ended.")
    group: TablesGroup | None
    locked: bool
    paused: bool
    games: int = Field(description="How many have been dealt.")
    games_left: int | None = Field(description="How many more, once the end has been called.")
    hash: str = Field(description="SHA-256 of the secret that every shuffle comes from.")


class Account(BaseModel):
    seat: int
    name: str
    bought: int
    stack: int
    debt: int
    net: int
    left: bool


class Payment(BaseModel):
    payer: int
    payee: int
    chips: int


class GameResult(BaseModel):
    number: int
    game: str
    seats: list[int]
    won: list[int]
    called_off: bool


class Ledger(BaseModel):
    seats: list[Account]
    owed: list[Payment]
    games: list[GameResult]
    in_play: int | None = Field(description="The number of a game that is not yet counted.")


TOKEN_OPTIONAL: dict[str, Any] = {"security": [{}]}
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        400: "The body cannot be read",
        401: "A missing or wrong token",
        403: "That is not the caller's to do",
        404: "No such table, group or claim",
        409: "The table is not in a state for that",
        413: "The body is too large",
        422: "Bad input, or an illegal action",
        429: "A limit has been reached",
        503: "The server could not store or read the table",
    }.items()
}
# A route that gives a file still refuses in JSON.
AS_JSON: dict[int | str, dict[str, Any]] = {
    status: {
        "description": refusal["description"],
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}},
    }
    for status, refusal in REFUSALS.items()
}
