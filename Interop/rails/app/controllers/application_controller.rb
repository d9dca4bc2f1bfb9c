class ApplicationController < ActionController::API
  private

  # Filters by the parameters that name a column, and pages with Link and X-Total-Count headers.
  def listing(model)
    records = model.where(request.query_parameters.slice(*model.column_names)).order(:id)
    page = [params.fetch(:page, 1).to_i, 1].max
    size = params.fetch(:per_page, 2).to_i.clamp(1, 100)
    total = records.count
    response.headers["X-Total-Count"] = total.to_s
    if page * size < total
      query = request.query_parameters.merge(page: page + 1).to_query
      response.headers["Link"] = %(<#{request.base_url}#{request.path}?#{query}>; rel="next")
    end
    records.offset((page - 1) * size).limit(size)
  end
end
