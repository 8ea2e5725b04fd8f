"""A new scenario, and the progress of any long job."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from etherflyer.service.request_form import kinds_offered, request_fields, request_in
from etherflyer.web.replies import InFolder, WithJobs, page

routes = APIRouter()


@routes.get("/new")
def form(folder: InFolder) -> Response:
    return page("new", folder, kinds=kinds_offered(folder), fields=request_fields(folder))


@routes.post("/new")
def make(folder: InFolder, jobs: WithJobs, typed: dict[str, str]) -> Response:
    request = request_in(folder, typed)
    return JSONResponse(jobs.start(folder, "commissioning.commission", folder, request))


@routes.get("/job")
async def status(jobs: WithJobs, job: str) -> Response:
    return JSONResponse(jobs.find(job).status)


@routes.post("/cancel")
async def cancel(jobs: WithJobs, job: str) -> Response:
    jobs.find(job).cancelled = True
    return JSONResponse({})
