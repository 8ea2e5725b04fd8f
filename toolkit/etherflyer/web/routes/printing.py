"""Any aid, seen and downloaded."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from etherflyer.printing.options import AIDS, PRINT_OPTIONS, PrintOptions
from etherflyer.service import print_form
from etherflyer.service.folder import Folder
from etherflyer.service.listing import battles_offered
from etherflyer.service.rules_form import rules_offered
from etherflyer.web.replies import InFolder, answer, attachment, page

routes = APIRouter()


def _order(folder: Folder, request: Request) -> print_form.Order:
    query = request.query_params
    return print_form.order_in(folder, {name: query.getlist(name) for name in query})


@routes.get("/print")
def form(folder: InFolder, file: str = "") -> Response:
    return page(
        "print",
        folder,
        file=file,
        stamp=folder.stamp(file) if file else "",
        battles=battles_offered(folder),
        rules=rules_offered(folder),
        choices=print_form.choices_for(folder, file),
        aids=AIDS,
        options=PRINT_OPTIONS,
        usual=PrintOptions(),
    )


@routes.get("/print/sheets")
def sheets(folder: InFolder, request: Request) -> Response:
    return answer(folder, sheets=print_form.count_sheets(_order(folder, request)))


@routes.get("/print/sheet")
def sheet(folder: InFolder, request: Request, sheet: int, large: bool = False) -> Response:
    data, kind = print_form.sheet_picture(_order(folder, request), sheet, large)
    return Response(data, media_type=kind)


@routes.get("/print/file")
def file(folder: InFolder, request: Request) -> Response:
    return attachment(print_form.printed(_order(folder, request)))
