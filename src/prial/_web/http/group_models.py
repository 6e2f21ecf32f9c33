"""What the routes of a group take and give."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from prial._web.http.models import Body, OwnSecret, TableSettings, or_else

SETTINGS = (*TableSettings.model_fields, "recipes")


class Named(Body):
    name: Annotated[str, or_else("A name must be text.")] = Field(description="1 to 32 characters.")


class NewGroup(Named):
    key: OwnSecret | None = Field(
        None, description="The owner's key, if you make it up yourself. Then a repeat is safe."
    )


class NewOwner(Body):
    token: OwnSecret | None = Field(
        None, description="A member's token makes them the owner. Any other takes the owner's seat."
    )


class KeptGroup(BaseModel):
    group: str = Field(description="Its secret id, which is its first table's.")
    key: str = Field(description="The owner's, to keep.")


class Member(BaseModel):
    seat: int = Field(description="Their table seat, which is the same at every evening.")
    name: str
    bot: str | None
    removed: bool
    evenings: int
    total: int


class Group(TableSettings):
    group: str
    name: str
    owner: int
    evenings: int
    tonight: str | None = Field(description="The table that is on, if there is one.")
    members: list[Member]
    recipes: dict[str, dict[str, Any]]
    seat: int | None = Field(description="The caller's.")
    is_owner: bool


class Standing(BaseModel):
    seat: int
    net: int
    total: int = Field(description="Over this evening and all before it.")


class Evening(BaseModel):
    evening: int
    table: str
    began: datetime
    games: int
    closed: bool
    results: list[Standing]


class Season(BaseModel):
    evenings: list[Evening]


class Tonight(BaseModel):
    table: str


class Deleted(BaseModel):
    status: Literal["deleted"] = "deleted"
