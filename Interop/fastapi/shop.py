"""A shop, written as FastAPI's tutorial would have it."""
from collections.abc import AsyncIterable
from datetime import UTC, date, datetime
from enum import Enum
from itertools import count
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Response, UploadFile
from fastapi.security import OAuth2PasswordBearer, OAuth2PasswordRequestForm
from fastapi.sse import EventSourceResponse, ServerSentEvent
from fastapi_pagination import Page, add_pagination, paginate
from pydantic import BaseModel, Field


class Status(str, Enum):
    draft = "draft"
    listed = "listed"


class Variant(BaseModel):
    color: str
    stock: int = Field(ge=0)


class ItemCreate(BaseModel):
    name: str = Field(min_length=1)
    unit_price: float = Field(gt=0)
    note: str | None = None
    status: Status = Status.draft
    variants: list[Variant] = []
    available_on: date | None = None
    sale_ends_at: datetime | None = None


class ItemUpdate(BaseModel):
    name: str | None = Field(None, min_length=1)
    unit_price: float | None = Field(None, gt=0)
    note: str | None = None
    status: Status | None = None
    variants: list[Variant] | None = None
    available_on: date | None = None
    sale_ends_at: datetime | None = None


class Item(ItemCreate):
    id: int
    created_at: datetime


class TagCreate(BaseModel):
    label: str


class Tag(TagCreate):
    id: int


class Token(BaseModel):
    access_token: str
    token_type: str


class Photo(BaseModel):
    filename: str
    content_type: str
    size: int


items: dict[int, Item] = {}
photos: dict[int, bytes] = {}
tags: list[Tag] = []
keys = count(1)


def signed_in(token: Annotated[str, Depends(OAuth2PasswordBearer(tokenUrl="token"))]) -> None:
    if token != "token-of-ada":
        raise HTTPException(401, "Invalid token", {"WWW-Authenticate": "Bearer"})


def find(item_id: int) -> Item:
    if item_id not in items:
        raise HTTPException(404, "Item not found")
    return items[item_id]


Found = Annotated[Item, Depends(find)]
app = FastAPI(title="Shop")
router = APIRouter(prefix="/items", tags=["items"], dependencies=[Depends(signed_in)])


@app.post("/token")
def login(form: Annotated[OAuth2PasswordRequestForm, Depends()]) -> Token:
    if (form.username, form.password) != ("ada", "a&b =+é"):
        raise HTTPException(401, "Incorrect username or password")
    return Token(access_token="token-of-ada", token_type="bearer")


@router.get("/")
def read_items(status: Status | None = None, q: str | None = None, min_price: float | None = None) -> Page[Item]:
    return paginate([
        item for item in items.values()
        if status in (None, item.status) and (q or "") in item.name and item.unit_price >= (min_price or 0)
    ])


@router.post("/", status_code=201)
def create_item(body: ItemCreate) -> Item:
    item = Item(id=next(keys), created_at=datetime.now(UTC), **body.model_dump())
    items[item.id] = item
    return item


@router.get("/{item_id}")
def read_item(item: Found) -> Item:
    return item


@router.patch("/{item_id}")
def update_item(item: Found, body: ItemUpdate) -> Item:
    items[item.id] = Item(**item.model_dump() | body.model_dump(exclude_unset=True))
    return items[item.id]


@router.delete("/{item_id}", status_code=204)
def delete_item(item: Found) -> None:
    del items[item.id]


@router.post("/{item_id}/photo")
async def upload_photo(item: Found, file: UploadFile) -> Photo:
    photos[item.id] = await file.read()
    return Photo(filename=file.filename, content_type=file.content_type, size=len(photos[item.id]))


@router.get("/{item_id}/photo", response_class=Response, responses={200: {"content": {"image/png": {}}}})
def download_photo(item: Found) -> Response:
    return Response(photos[item.id], media_type="image/png")


@app.get("/tags")
def read_tags(skip: int = 0, limit: int = 2) -> list[Tag]:
    return tags[skip : skip + limit]


@app.post("/tags", status_code=201)
def create_tag(body: TagCreate) -> Tag:
    tags.append(Tag(id=len(tags) + 1, label=body.label))
    return tags[-1]


@app.get("/stock/events", response_class=EventSourceResponse)
async def watch_stock() -> AsyncIterable[Variant]:
    for stock in range(3):
        yield Variant(color="é\n", stock=stock)


@app.post("/stock/lines")
async def export_stock() -> AsyncIterable[Variant]:
    for stock in range(3):
        yield Variant(color="é\n", stock=stock)


@app.get("/news", response_class=EventSourceResponse)
async def read_news(last_event_id: Annotated[int, Header(include_in_schema=False)] = 0) -> AsyncIterable[ServerSentEvent]:
    """Two events on each connection."""
    for number in (last_event_id + 1, last_event_id + 2):
        yield ServerSentEvent(raw_data=f"line\n{number}", id=str(number), event="news", retry=10)


app.include_router(router)
add_pagination(app)
