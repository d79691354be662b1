#include "commands/files/file_commands.h"
#include "query/commands/command.h"
#include "query/drawing/pictures.h"

namespace plybase {

int run_grade(Request& request) {
  const auto picture = picture_name(request);
  const SharedGame game = request.game();
  const GradeReport report = grade(request, game);
  request.progress().finish();
  print(request.options().is_on("json") ? grade_json(report).line() : grade_text(report));
  if (picture)
    save_picture(report.group_by ? groups_picture(report) : grade_picture(report), *picture);
  const auto most_blunders = request.options().real("max-blunder-rate");
  const double rate = report.grade.bounds_of(report.grade.totals.blunders, 1).high;
  if (!most_blunders || rate <= *most_blunders) return 0;
  flush_output();
  tell(fmt::format("plybase: {} {:.6g} is above --max-blunder-rate {:g}",
                   report.grade.unsolved == 0 ? "the blunder rate"
                                              : "if each unsolved position is a blunder, the rate",
                   rate, *most_blunders));
  return 1;
}

}  // namespace plybase
