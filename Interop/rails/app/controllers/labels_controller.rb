class LabelsController < GraphController
end
