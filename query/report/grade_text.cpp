#include <cmath>

#include "analysis/games.h"
#include "base/text.h"
#include "notation/names.h"
#include "query/report/reports.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

using Table = std::vector<std::vector<std::string>>;

std::string what_was_graded(const GradeReport& report) {
  const Grade& grade = report.grade;
  if (grade.is_of_given_positions)
    return fmt::format("exact, over the {} with a move",
                       counted(grade.positions, "given position"));
  if (!grade.sample)
    return fmt::format("exact, over all {} with a move", counted(grade.positions, "position"));
  const Sample& sample = *grade.sample;
  std::string drawn = counted(sample.positions, "stored position");
  if (sample.by == SampleBy::stage) {
    drawn = counted(sample.positions, "position") + " of random games, every stage equally likely,";
  } else if (sample.by == SampleBy::play) {
    drawn = fmt::format("{} of its own games against {},", counted(sample.positions, "position"),
                        printable(report.opponent.value_or("random")));
  }
  if (sample.games != 0) drawn += fmt::format(" and {} a seat,", counted(sample.games, "game"));
  return fmt::format("estimates from a sample of {}{} seed {}", drawn,
                     drawn.ends_with(',') ? "" : ",", sample.seed);
}

std::string scope_text(const GradeReport& report) {
  std::string text = fmt::format("{} at {}: {}.\n", printable(report.agent), report.rules.name(),
                                 what_was_graded(report));
  if (const auto seat = report.grade.only_seat) {
    text += fmt::format("The file has no row for the {} player, so only the {} is graded.\n",
                        seat_name(other(*seat)), seat_name(*seat));
  }
  if (report.grade.has_intervals() && report.grade.totals.regret.count() != 0) {
    const Interval rate = report.grade.totals.blunders.interval();
    const Interval regret = report.grade.totals.regret.interval(2 * report.rules.max_score());
    text += fmt::format(
        "With 95% confidence the blunder rate{} is from {} to {}, and the mean regret from {:.3f} "
        "to "
        "{:.3f}.\n",
        report.grade.sample ? "" : " on such positions", percent(rate.low), percent(rate.high),
        regret.low, regret.high);
  }
  if (const Estimate& slow = report.grade.totals.slow_wins; slow.count() != 0) {
    text += fmt::format("It picks a slower win in {} of the {} in which that is possible.\n",
                        percent(slow.mean()), counted(slow.count(), "position"));
  }
  if (const Grade& grade = report.grade; grade.unsolved != 0) {
    const Interval rate = grade.bounds_of(grade.totals.blunders, 1);
    const Interval regret = grade.bounds_of(grade.totals.regret, 2 * report.rules.max_score());
    text += fmt::format(
        "The figures leave out {} that could not be solved in time. With those, the blunder rate "
        "would be from {} to {}, and the mean regret from {:.3f} to {:.3f}.\n",
        counted(grade.unsolved, "position"), percent(rate.low), percent(rate.high), regret.low,
        regret.high);
  }
  if (report.grade.illegal.sum() > 0) {
    text +=
        fmt::format("{} of its replies were illegal or unreadable, and count as the worst move.\n",
                    percent(report.grade.illegal.mean()));
  }
  if (const auto& coverage = report.grade.coverage) {
    text += fmt::format(
        "The file had {} of the positions asked, {} more by symmetry, and lacked {}, which were "
        "played uniformly.\n",
        with_commas(coverage->listed), with_commas(coverage->symmetric),
        with_commas(coverage->missing));
  }
  return text;
}

std::string search_text(const std::string& name, const SeatGrade& seat) {
  if (!seat.search || seat.search->end == SearchReach::found) return "";
  const auto [positions, depth, end] = *seat.search;
  const std::string_view sought = seat.game_distance ? "early loss" : "refutation";
  const std::string asked = counted(positions, "position");
  if (end == SearchReach::exhausted)
    return fmt::format("No {} as {}: its likely moves hold in all {} that sound play leads to.\n",
                       sought, name, asked);
  return fmt::format(
      "No {} was found as {} in {}{}; --search N goes further.\n", sought, name, asked,
      depth == 0 ? "" : fmt::format(", with every sound line of {}", counted(depth, "move")));
}

std::string findings_text(const Game& rules, const std::string& name, const SeatGrade& seat) {
  std::string text;
  if (seat.first_endless_win) {
    text += fmt::format("As {} it can be kept from ever winning in {}, such as {}.\n", name,
                        counted(seat.endless_wins.value(), "won position"),
                        printable(state_text(rules, *seat.first_endless_win)));
  }
  if (!seat.refutation.empty()) {
    text += fmt::format(
        "Refutation as {}: {}\n  It {} {} instead of {}; the agent follows it with a chance "
        "of {}.\n",
        name, moves_label(rules, seat.refutation),
        seat.refutation_is_endless ? "goes round in circles, for" : "ends with",
        signed_integer(seat.refutation_score), signed_integer(seat.game_value.value()),
        percent(seat.refutation_chance));
  }
  if (!seat.shortest_loss.empty() && seat.loses_sooner_by() != 0) {
    const std::string length = counted(moves_without_passes(seat.shortest_loss), "move");
    text += fmt::format(
        "Shortest loss as {}: {}\n  {}\n", name, moves_label(rules, seat.shortest_loss),
        seat.loses_sooner_by()
            ? fmt::format("The seat is lost anyway, but it loses in {}, {} sooner than it must.",
                          length, seat.loses_sooner_by().value())
            : fmt::format(
                  "It loses in {}; {} is not known.", length,
                  seat.game_value ? "how long it could hold out" : "what the seat is worth"));
  }
  return text + search_text(name, seat);
}

std::string seats_text(const GradeReport& report) {
  const bool has_games = report.grade.seats.begin()->second.vs_random.has_value();
  Table rows = {{"seat", "game's value"}};
  if (has_games)
    rows[0].insert(rows[0].end(), {"vs random: win", "draw", "loss", "vs best response"});
  if (has_games && report.opponent)
    rows[0].insert(rows[0].end(),
                   {fmt::format("vs {}: win", printable(*report.opponent)), "draw", "loss"});
  const auto add = [&](const std::optional<Chances>& chances) {
    if (chances)
      rows.back().insert(rows.back().end(),
                         {percent(chances->win), percent(chances->draw), percent(chances->loss)});
  };
  std::string findings;
  for (const auto& [side, seat] : report.grade.seats) {
    const std::string name = fmt::format("{} ({})", seat_name(side), side_name(report.rules, side));
    rows.push_back({name, seat.game_value ? signed_integer(*seat.game_value) : "unknown"});
    add(seat.vs_random);
    if (has_games)
      rows.back().push_back(seat.vs_best_response ? signed_decimal(*seat.vs_best_response)
                                                  : "unknown");
    add(seat.vs_opponent);
    findings += findings_text(report.rules, name, seat);
  }
  return table_text(rows, "lrrrrrrrr") + (findings.empty() ? "" : "\n" + findings);
}

std::string groups_text(const GradeReport& report) {
  Table rows = {{printable(report.group_by.value()), "positions", "critical", "blunder rate",
                 "95% interval", "mean regret", "illegal"}};
  for (const GroupName& name : report.groups) {
    const Figures& figures = report.grade.groups.at(name.group);
    const Estimate& blunders = figures.totals.blunders;
    const Estimate& regret = figures.totals.regret;
    rows.push_back({name.text, with_commas(figures.positions), with_commas(blunders.count()),
                    blunders.count() == 0 ? "-" : percent(blunders.mean()),
                    blunders.count() == 0
                        ? "-"
                        : fmt::format("{} to {}", percent(blunders.interval().low),
                                      percent(blunders.interval().high)),
                    regret.count() == 0 ? "-" : fmt::format("{:.3f}", regret.mean()),
                    percent(figures.illegal.mean())});
  }
  return table_text(rows, "lrrrrrr");
}

std::string stages_text(const Game& rules, const Grade& grade) {
  Table rows = {{rules.cell_rules() != nullptr ? "pieces" : "stage", "critical", "blunder rate",
                 "with a choice", "mean regret"}};
  const auto add = [&](const std::string& name, const MistakeTotals& totals) {
    rows.push_back(
        {name, with_commas(totals.blunders.count()),
         totals.blunders.count() == 0 ? "-" : percent(totals.blunders.mean()),
         with_commas(totals.regret.count()),
         totals.regret.count() == 0 ? "-" : fmt::format("{:.3f}", totals.regret.mean())});
  };
  for (const auto& [pieces, totals] : grade.by_pieces) add(std::to_string(pieces), totals);
  add("all", grade.totals);
  return table_text(rows, "rrrrr");
}

std::string worst_text(const GradeReport& report) {
  Table rows = {{"worst position", "regret", "played", "chance", "score", "right moves", "score"}};
  for (const Mistake& mistake : report.grade.worst) {
    const bool is_illegal = mistake.is_mostly_illegal();
    rows.push_back({printable(state_text(report.rules, mistake.state)),
                    fmt::format("{:.2f}", mistake.regret),
                    is_illegal ? "illegal" : move_label(report.rules, mistake.played.move),
                    percent(is_illegal ? mistake.illegal_chance : mistake.played.probability),
                    signed_integer(mistake.played_score), moves_label(report.rules, mistake.best),
                    signed_integer(mistake.score)});
  }
  return table_text(rows, "lrlrrlr");
}

std::string values_text(const ValueErrors& errors) {
  Table rows = {{"error of its values against", "mean absolute", "root mean square"}};
  const auto add = [&](const std::string& name, const ValueError& error, const char* mark = "") {
    rows.push_back({name, fmt::format("{}{:.3f}", mark, error.absolute.mean()),
                    fmt::format("{}{:.3f}", mark, std::sqrt(error.squared.mean()))});
  };
  add(errors.are_scores ? "the minimax score" : "the minimax result (-1, 0, +1)", errors.minimax);
  add(errors.are_scores ? "random_score" : "random play (win - loss)", errors.random,
      errors.estimated == 0 ? "" : "~");
  if (errors.estimated == 0) return table_text(rows, "lrr");
  return table_text(rows, "lrr") + fmt::format(
                                       "~ marks an estimate: {} had no exact value, and got {} "
                                       "each. The targets' own error is {:.2g}.\n",
                                       counted(errors.estimated, "position"),
                                       counted(errors.playouts, "playout"), errors.playout_error);
}

// Empty if no game was found that ends below its value.
std::string exploited_seats(const Grade& grade) {
  std::vector<Side> sides;
  for (const auto& [side, seat] : grade.seats) {
    if (!seat.refutation.empty()) sides.push_back(side);
  }
  if (sides.size() == 1)
    return fmt::format("can be exploited as the {} player", seat_name(sides[0]));
  return sides.empty() ? "" : "can be exploited in both seats";
}

// Even in a sample, a game that it should have won may have gone round until the limit.
bool fails_to_finish(const Grade& grade) {
  return std::ranges::any_of(grade.seats, [](const auto& entry) {
    return entry.second.endless_wins > 0U ||
           (!entry.second.endless_wins && entry.second.refutation_is_endless);
  });
}

// Only a grade of every position says what the agent never does.
std::string verdict_without_blunders(const Grade& grade, const std::string& where) {
  const double regret = grade.totals.regret.mean();
  if (fails_to_finish(grade)) {
    return fmt::format(
        "No blunders{}, but this agent can keep a won score and never win: it goes round in "
        "circles.",
        where);
  }
  if (where.empty() && regret == 0) return "No mistakes: this agent never gives anything away.";
  if (where.empty()) {
    return fmt::format(
        "No blunders: this agent keeps every win and draw, but gives away {:.3f} of score a move.",
        regret);
  }
  std::string text =
      regret == 0
          ? fmt::format("No mistakes in the {}{}",
                        counted(grade.positions - grade.unsolved, "position"), where)
          : fmt::format("No blunders in the {}{}, and {:.3f} of score given away a move",
                        counted(grade.totals.blunders.count(), "critical position"), where, regret);
  if (const std::string exploited = exploited_seats(grade); !exploited.empty())
    return fmt::format("{}, but its games show that it {}.", text, exploited);
  if (!grade.sample) return text + ".";
  return fmt::format("{}; the blunder rate may still be up to {}.", text,
                     percent(grade.totals.blunders.interval().high));
}

std::string mistakes_verdict(const Grade& grade) {
  if (grade.unsolved == grade.positions)
    return "No position was solved in time, so no move was graded.";
  std::string where = grade.sample ? " in the sample" : "";
  if (grade.is_of_given_positions) where = " among those given";
  if (grade.unsolved != 0) where = " among those solved";
  const bool is_whole = where.empty();
  if (grade.only_seat && is_whole)
    where = fmt::format(" of the {} player", seat_name(*grade.only_seat));
  if (grade.totals.regret.sum() == 0 && grade.illegal.sum() > 0)
    return fmt::format("Nothing given away in the positions{}, but not every reply was legal.",
                       where);
  if (grade.totals.blunders.sum() == 0) return verdict_without_blunders(grade, where);
  std::string ending = is_whole ? ", though never in a game that it plays from the start" : "";
  if (const std::string exploited = exploited_seats(grade); !exploited.empty())
    ending = ", and " + exploited;
  if (std::ranges::any_of(grade.seats,
                          [](const auto& seat) { return seat.second.endless_wins > 0U; }))
    ending += ". It can also keep a won score and never win";
  return fmt::format("This agent blunders in {} of the {}{}{}.",
                     percent(grade.totals.blunders.mean()),
                     counted(grade.totals.blunders.count(), "critical position"), where, ending);
}

}  // namespace

std::string grade_verdict(const Grade& grade) {
  const std::uint64_t missing = grade.coverage ? grade.coverage->missing : 0;
  if (2 * missing <= grade.positions) return mistakes_verdict(grade);
  return fmt::format("The file lacks {} of the positions, so most moves were uniformly random. {}",
                     percent(static_cast<double>(missing) / static_cast<double>(grade.positions)),
                     mistakes_verdict(grade));
}

std::string grade_text(const GradeReport& report) {
  const Grade& grade = report.grade;
  std::string text = inked(Ink::bold, grade_verdict(grade)) + "\n" + scope_text(report) + "\n" +
                     (grade.seats.empty() ? "" : seats_text(report) + "\n") +
                     (report.group_by ? groups_text(report) : stages_text(report.rules, grade));
  if (!grade.worst.empty()) text += "\n" + worst_text(report);
  if (grade.value_errors) text += "\n" + values_text(*grade.value_errors);
  return text;
}

}  // namespace plybase
