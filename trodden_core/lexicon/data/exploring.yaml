# The phrases by which an app is explored without harm.
grammar:
  # Beside the destructive concepts: what cannot be taken back, or reaches other people.
  irreversible: destroy, purge, terminate, revoke, drop, trash, archive, ban, suspend, kick, refund, void, merge, overwrite, replace, restore, revert, roll back, rollback, restart, reboot, shut down, shutdown, close account, close my account, regenerate, publish, unpublish, deploy, send, invite, call, dial, approve, reject, report, donate, upgrade, permanent, permanently, irreversible, cannot be undone, can't be undone, 销毁, 终止, 吊销, 撤销, 回收站, 归档, 封禁, 解散, 解绑, 退款, 作废, 合并, 覆盖, 恢复, 还原, 回滚, 重启, 关机, 格式化, 发布, 下架, 发送, 邀请, 拨打, 呼叫, 批准, 驳回, 举报, 打赏, 充值, 永久, 不可恢复, 无法恢复
  # How a page asks before it acts.
  are_you_sure: are you sure, do you really, please confirm, 确定要, 确认要, 是否确定, 是否确认
  # How an app admits a fault of its own.
  error_page: something went wrong, something has gone wrong, internal server error, internal error, server error, application error, unexpected error, unknown error, an error occurred, an error has occurred, page not found, 404 not found, bad gateway, service unavailable, unhandled exception, traceback (most recent call last), 出错了, 出了点问题, 服务器错误, 服务器异常, 服务器内部错误, 系统错误, 系统异常, 未知错误, 页面不存在, 找不到页面, 页面未找到, 页面走丢了
