class RemarksController < GraphController
end
